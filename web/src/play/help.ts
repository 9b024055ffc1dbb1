// The goal, and how to move.

import type { Cell, Puzzle } from "fewest";
import { familyOf } from "../levels";
import type { Level } from "../model/types";

const KEYS = "Backspace undoes, and ? asks for a hint.";
const SLIDING = "Drag a piece, or type its label and use the arrow keys.";

function span(cells: readonly Cell[], axis: 0 | 1): string {
  const places = cells.map((cell) => cell[axis] + 1);
  const [name, least, most] = [["row", "column"][axis], Math.min(...places), Math.max(...places)];
  return least === most ? `${name} ${least}` : `${name}s ${least} to ${most}`;
}

function blocksGoal(start: Puzzle): string {
  const [goal, ...more] =
    "pieces" in start ? start.pieces.flatMap((own) => (own.goal ? [own.goal] : [])) : [];
  if (!goal || more.length > 0) return "Bring each piece in the small picture to its place there.";
  return `Bring the red block to the dashed area, at ${span(goal, 0)} and ${span(goal, 1)}.`;
}

export function help(level: Level): string {
  const own = {
    lanes: `Bring the red piece to the exit. ${SLIDING}`,
    blocks: `${blocksGoal(level.start)} ${SLIDING}`,
    tiles:
      "Slide the tiles until they lie as in the goal. Press or drag a tile, or use the arrow keys.",
    loopover:
      "Shift rows and columns until the tiles lie as in the goal. Swipe a line, press an arrow, or type its name; Shift reverses it.",
    rotation:
      "Fill the eight marked cells with one number. Swipe a line, press an arrow or type its letter.",
    cube: "Give each face one colour. The top is above the front, and the right face beside it. Press a move or type its letter; Shift reverses it.",
    sokoban:
      "Push every box onto a goal. Use the arrow keys, or press a cell to walk there and a box beside you to push it.",
    other: "Bring the pieces to the goal. Press a move or type its name; Shift reverses it.",
  }["boxes" in level.start ? "sokoban" : (familyOf(level) ?? "other")];
  return `${own} ${KEYS}`;
}
