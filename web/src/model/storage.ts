// The model in the browser's storage. Each version has its own key, so none overwrites another's.

import { hash } from "./hash";
import type { Model } from "./types";

export const KEY = "fewest.v1";

/** A hash, a space and JSON. Whatever the hash does not vouch for is taken for nothing. */
export function load(): Model | undefined {
  try {
    const stored = localStorage.getItem(KEY) ?? "";
    const json = stored.slice(stored.indexOf(" ") + 1);
    return stored.startsWith(`${hash(json)} `) ? (JSON.parse(json) as Model) : undefined;
  } catch {
    return undefined;
  }
}

/** Says whether the browser took it. */
export function save(model: Model): boolean {
  const json = JSON.stringify(model);
  try {
    localStorage.setItem(KEY, `${hash(json)} ${json}`);
    return true;
  } catch {
    return false;
  }
}
