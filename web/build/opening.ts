// Plays out the page's first board at build time, so that it needs no library to be played.

import { apply, init, legalMoves, parse, svg } from "fewest";
import type { Plugin } from "vite";

/** Twelve moves, but only sixty positions. */
const BOARD = "BCCCDD/B..E../FAAE../F.GE.H/IIGJJH/..G...";
const ID = "virtual:opening";

async function positions(): Promise<object[]> {
  await init();
  const puzzles = [parse(BOARD)];
  const all = [];
  for (const puzzle of puzzles) {
    const moves = legalMoves(puzzle).map((move) => {
      const next = apply(puzzle, move);
      const known = puzzles.findIndex(({ saved }) => saved.text === next.saved.text);
      return [move, known < 0 ? puzzles.push(next) - 1 : known];
    });
    all.push({ puzzle, picture: svg(puzzle), moves });
  }
  return all;
}

export const opening = (): Plugin => ({
  name: "opening",
  resolveId: (id) => (id === ID ? `\0${ID}` : undefined),
  async load(id) {
    if (id !== `\0${ID}`) return undefined;
    return `export default JSON.parse(${JSON.stringify(JSON.stringify(await positions()))});`;
  },
});
