// Turns a sketch into text, which the library judges, and traces any fault back to its cell.

import { parse, PuzzleError, type Cell } from "fewest";
import type { Level, Picture, Sketch } from "../model/types";
import { COLOURS } from "./brushes";
import { at, cellsOf, EMPTY, GAP, GATE, isFreehand, labelsOf, sizeOf } from "./sketch";

export type Reading = { level: Level } | { error: unknown; cell?: Cell };

const spell = (picture: Picture): string[] =>
  picture.map((marks) => marks.map((mark) => mark || " ").join(" "));

const colourOf = (face: string): string => COLOURS[face]?.toLowerCase() ?? face;

function over(picture: Picture, ground: Picture): Picture {
  const shown = (mark: string, cell: Cell): string =>
    mark === EMPTY ? at(ground, cell) || EMPTY : mark;
  return picture.map((marks, row) => marks.map((mark, column) => shown(mark, [row, column])));
}

/** What is still to be drawn, if that is plain without the library. */
function unfinished(sketch: Sketch): Reading | undefined {
  const { family, start, goal, ground, target } = sketch;
  const blank = family === "cube" ? cellsOf(start, EMPTY).length : 0;
  if (blank > 0) return { error: `colour ${blank} more ${blank === 1 ? "sticker" : "stickers"}` };
  if (!isFreehand(sketch)) return undefined;
  const targets = labelsOf(goal).length > 0 ? labelsOf(goal) : [target];
  const missing = targets.find((label) => cellsOf(start, label).length === 0);
  if (missing === target) return { error: "draw the red piece, which must get out" };
  if (missing)
    return { error: `draw ${missing}, or erase its goal`, cell: cellsOf(goal, missing)[0] };
  const isLost = (cell: Cell): boolean =>
    at(start, cell) !== EMPTY &&
    (!targets.includes(at(start, cell)) || at(goal, cell) !== EMPTY || labelsOf(goal).length === 0);
  const cell = cellsOf(ground, GATE).find(isLost);
  return cell && { error: "only a piece with a goal elsewhere can start on a gate", cell };
}

/** Its text, its definition, and the line of the text that has each picture's first row. */
function written(sketch: Sketch): [text: string, definition: string | undefined, tops: number[]] {
  const { family, start, goal, ground, target, exit, finish } = sketch;
  const [rows, columns] = sizeOf(sketch);
  if (family === "rotation") return [spell(start).join(" "), undefined, []];
  if (family === "cube")
    return [spell(start.map((row) => row.map(colourOf))).join("\n"), `cube:${rows / 3}`, [1]];
  if (family === "loopover") return [spell(start).join("\n"), `loopover:${rows}x${columns}`, [1]];
  // With no goal, blocks are left to the reader's guess, as they are when pasted.
  const aim =
    labelsOf(goal).length > 0
      ? { goal: spell(over(goal, ground)) }
      : {
          target: family === "lanes" || target !== "A" ? target : undefined,
          ...(family === "lanes" && { exit, finish }),
        };
  const document = { start: spell(over(start, ground)), ...aim, rules: family };
  return [JSON.stringify(document, null, 1), undefined, [3, rows + 5]];
}

function locate(
  sketch: Sketch,
  text: string,
  tops: number[],
  { line = 0, column = 0 }: PuzzleError,
): Cell | undefined {
  const row = tops.map((top) => line - top).find((row) => row >= 0 && row < sizeOf(sketch)[0]);
  const before = [...(text.split("\n")[line - 1] ?? "")].slice(0, column - 1).join("");
  const words = before.replace(/^\s*"?/, "").split(/\s+/).length - 1;
  const gaps = sketch.start[row ?? 0]?.findIndex((mark) => mark !== GAP) ?? 0;
  return row === undefined ? undefined : [row, gaps + words];
}

export function read(sketch: Sketch): Reading {
  const lacking = unfinished(sketch);
  if (lacking) return lacking;
  const [text, definition, tops] = written(sketch);
  try {
    const start = parse(text, { definition });
    const source = start.notes && { text, options: { definition } };
    return { level: { start, definition, name: sketch.name.trim() || undefined, source } };
  } catch (error) {
    return {
      error,
      cell: error instanceof PuzzleError ? locate(sketch, text, tops, error) : undefined,
    };
  }
}
