// The package's size, and its time for a hint beside the command's for the same board.

import { execFileSync } from "node:child_process";
import { log } from "node:console";
import { readdirSync, readFileSync } from "node:fs";
import { performance } from "node:perf_hooks";
import { gzipSync } from "node:zlib";
import { hint, init, parse } from "fewest";

const BOARD = "IBBxooIooLDDJAALooJoKEEMFFKooMGGHHHM";
const COUNT = 2000;
const ROUNDS = 7;

const scripts = readdirSync("package/dist").filter((name) => name.endsWith(".js"));
const files = ["wasm/fewest_bg.wasm", "wasm/fewest.js", ...scripts.map((name) => `dist/${name}`)];
const bytes = files.reduce(
  (sum, file) => sum + gzipSync(readFileSync(`package/${file}`), { level: 9 }).length,
  0,
);
log(`package: ${Math.round(bytes / 1000)} KB gzipped`);

function milliseconds(work) {
  const began = performance.now();
  work();
  return performance.now() - began;
}

await init();
const puzzle = parse(BOARD);
log(`first hint: ${milliseconds(() => hint(puzzle)).toFixed(1)} ms`);
const input = `${BOARD}\n`.repeat(COUNT);
const rounds = Array.from({ length: ROUNDS }, () => {
  const native = milliseconds(() =>
    execFileSync("../target/release/fewest", ["solve", "--json", "--threads=1"], {
      input,
      maxBuffer: 1e8,
    }),
  );
  const wasm = milliseconds(() => Array.from({ length: COUNT }, () => hint(puzzle)));
  return { native: native / COUNT, wasm: wasm / COUNT, ratio: wasm / native };
}).sort((a, b) => a.ratio - b.ratio);
const { native, wasm, ratio } = rounds[ROUNDS >> 1];
log(`hint: ${wasm.toFixed(3)} ms, native ${native.toFixed(3)} ms, ratio ${ratio.toFixed(2)}`);
log(`ratios ran from ${rounds[0].ratio.toFixed(2)} to ${rounds.at(-1).ratio.toFixed(2)}`);
