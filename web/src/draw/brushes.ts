// What each tool does to the cells that a stroke passes.

import type { Cell } from "fewest";
import type { Family, Sketch } from "../model/types";
import {
  aim,
  at,
  EMPTY,
  GATE,
  isCubeCentre,
  isPiece,
  put,
  remove,
  spareLabel,
  WALL,
} from "./sketch";

export type Brush = (cell: Cell) => void;

export const COLOURS: Record<string, string> = {
  U: "White",
  R: "Red",
  F: "Green",
  D: "Yellow",
  L: "Orange",
  B: "Blue",
};

const BARS = { target: "Red piece", piece: "Piece", wall: "Wall" };

/** The name of each tool that a family has. */
export const TOOLS: Partial<Record<Family, Record<string, string>>> = {
  lanes: { ...BARS, erase: "Erase" },
  blocks: { ...BARS, gate: "Gate", goal: "Goal", erase: "Erase" },
  cube: COLOURS,
};

/** Any other piece that is there goes whole. Its goal stays, in case it is drawn again. */
function cover(sketch: Sketch, cell: Cell, mark: string): void {
  const under = at(sketch.start, cell);
  if (isPiece(under) && under !== mark) remove(sketch.start, under);
  put(sketch.start, [cell], mark);
  if (mark === WALL) put(sketch.ground, [cell], EMPTY);
}

/** It takes what is uppermost where it begins: pieces and walls, or else goals, or else gates. */
function eraser(sketch: Sketch, first: Cell): Brush {
  const { start, goal, ground } = sketch;
  const layer = [start, goal, ground].find((picture) => at(picture, first) !== EMPTY) ?? start;
  return (cell) => {
    if (isPiece(at(layer, cell))) remove(layer, at(layer, cell));
    put(layer, [cell], EMPTY);
  };
}

/** `aimed` is the piece whose goal the goal tool places. */
export function brush(sketch: Sketch, tool: string, first: Cell, aimed: string): Brush {
  const { start } = sketch;
  if (sketch.family === "rotation")
    return (cell) => put(start, [cell], String((Number(at(start, cell)) % 3) + 1));
  if (sketch.family === "cube")
    return (cell) => put(start, isCubeCentre(sketch, cell) ? [] : [cell], tool);
  const traced: Cell[] = [];
  switch (tool) {
    case "erase":
      return eraser(sketch, first);
    case "goal":
      return (cell) => {
        traced.push(cell);
        aim(sketch, aimed, traced);
      };
    case "gate":
      return (cell) => {
        if (!sketch.goal.flat().includes(at(start, cell)) && at(start, cell) !== sketch.target)
          cover(sketch, cell, EMPTY);
        put(sketch.ground, [cell], GATE);
      };
    case "target":
      remove(start, sketch.target);
  }
  const mark = { target: sketch.target, wall: WALL }[tool] ?? spareLabel(sketch);
  return (cell) => cover(sketch, cell, mark);
}
