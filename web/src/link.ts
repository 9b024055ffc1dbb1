// A link holds a puzzle after its `#`, so no server sees it. Links that were shared must go on working.

import { parse, type Puzzle } from "fewest";

const VERSION = "1";

export interface Named {
  puzzle: Puzzle;
  name?: string;
}

export function linkTo({ puzzle, name }: Named): string {
  const fields = new URLSearchParams({ v: VERSION, puzzle: puzzle.saved.text });
  if (name) fields.set("name", name);
  return new URL(`#${fields}`, location.href).href;
}

/** The puzzle in the page's address, if it has one. It throws if that cannot be read. */
export function linked(): Named | undefined {
  const fields = new URLSearchParams(location.hash.slice(1));
  const text = fields.get("puzzle");
  if (text === null) return undefined;
  if ((fields.get("v") ?? VERSION) !== VERSION)
    throw new Error("it needs a later version of this page");
  const puzzle = parse(text);
  return { puzzle, name: fields.get("name") ?? puzzle.name };
}
