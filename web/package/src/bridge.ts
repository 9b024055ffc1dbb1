// The crossing to the WebAssembly module, where values are JSON with names in snake case.

import load from "../wasm/fewest.js";
import { PuzzleError } from "./error.js";
import type { SolveOptions } from "./types.js";

let loading: Promise<void> | undefined;
let isLoaded = false;

/**
 * Loads the module. Await it once, in each page or worker, before any other call.
 * @param source The file `fewest/fewest.wasm`, if it is not where the package has it: its address,
 * its bytes or the compiled module.
 */
export function init(source?: string | object): Promise<void> {
  loading ??= (async () => {
    await load({ module_or_path: source ?? (await besideThePackage()) });
    isLoaded = true;
  })().catch((error: unknown) => {
    loading = undefined;
    throw error;
  });
  return loading;
}

async function besideThePackage(): Promise<URL | BufferSource> {
  const address = new URL("../wasm/fewest_bg.wasm", import.meta.url);
  // Node cannot fetch a file. Asking the process for the reader keeps it out of bundles.
  const files = (globalThis as { process?: NodeJS.Process }).process?.getBuiltinModule?.(
    "node:fs/promises",
  );
  return files && address.protocol === "file:" ? files.readFile(address) : address;
}

const camel = (key: string): string =>
  key.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());
const snake = (key: string): string =>
  key.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);

export const encode = (options: object): string =>
  JSON.stringify(
    Object.fromEntries(Object.entries(options).map(([key, value]) => [snake(key), value])),
  );

export type Fault = PuzzleError | { kind: "internal"; message: string };

export function errorOf(fault: Fault): Error {
  if (fault.kind === "internal") return new Error(fault.message);
  return new PuzzleError(fault.kind, fault.message, fault.line, fault.column, fault.related);
}

export function call(work: () => string): string {
  if (!isLoaded) throw new Error("await init() before using fewest");
  try {
    return work();
  } catch (thrown) {
    if (typeof thrown !== "string") throw thrown;
    throw errorOf(JSON.parse(thrown) as Fault);
  }
}

function camelised(value: unknown): unknown {
  if (value === null || typeof value !== "object") return value;
  if (Array.isArray(value)) return value.map(camelised);
  return Object.fromEntries(
    Object.entries(value).map(([key, inner]) => [camel(key), camelised(inner)]),
  );
}

export const decode = <T>(work: () => string): T => camelised(JSON.parse(call(work))) as T;

/** An exception must not unwind through the module, so it ends the search and is thrown after. */
export function watched<T>(
  { onProgress, onBetter, ...limits }: SolveOptions,
  work: (request: string, watcher: object) => string,
): T {
  const thrown: unknown[] = [];
  const goesOn = (callback: () => unknown): boolean => {
    try {
      return thrown.length === 0 && callback() !== false;
    } catch (error) {
      thrown.push(error);
      return false;
    }
  };
  let isStopped = false;
  const report = (states: number, lowerBound: number, upperBound?: number): boolean => {
    isStopped ||= !goesOn(() => onProgress?.({ states, lowerBound, upperBound }));
    return !isStopped;
  };
  const better = (moves: string): void => {
    goesOn(() => onBetter?.(JSON.parse(moves) as string[]));
  };
  try {
    const result = decode<T>(() =>
      work(encode(limits), { report, better, hasStopped: () => isStopped }),
    );
    if (thrown.length === 0) return result;
  } catch (error) {
    thrown.push(error);
  }
  throw thrown[0];
}
