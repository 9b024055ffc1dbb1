// A board as it is being drawn, and the changes that can be made to it.

import type { Cell, SlidingPuzzle } from "fewest";
import { familyOf } from "../levels";
import type { Level, Picture, Sketch } from "../model/types";

export const EMPTY = ".";
export const WALL = "#";
export const GATE = "-";
/** No cell at all. */
export const GAP = "";

/** The Rotation Game's cells, with `o` for those of the centre. */
const HASH_SHAPE = ["  * *  ", "  * *  ", "**ooo**", "  o o  ", "**ooo**", "  * *  ", "  * *  "];
const LETTERS = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];
const LABELS = [...LETTERS, ...LETTERS.flatMap((first) => LETTERS.map((second) => first + second))];

export const isPiece = (mark: string): boolean => ![EMPTY, WALL, GATE, GAP].includes(mark);
export const at = (picture: Picture, [row, column]: Cell): string => picture[row]?.[column] ?? GAP;
export const sizeOf = ({ start }: Sketch): Cell => [start.length, start[0]?.length ?? 0];
export const labelsOf = (picture: Picture): string[] =>
  [...new Set(picture.flat().filter(isPiece))].sort();

/** Whether its pieces are drawn cell by cell, rather than exchanged or coloured. */
export const isFreehand = ({ family }: Sketch): boolean =>
  family === "lanes" || family === "blocks";
export const isNumbered = ({ family }: Sketch): boolean =>
  family === "tiles" || family === "loopover";

const drawn = ([rows, columns]: Cell, mark: (cell: Cell) => string): Picture =>
  Array.from({ length: rows }, (_, row) =>
    Array.from({ length: columns }, (_, column) => mark([row, column])),
  );

export function put(picture: Picture, cells: readonly Cell[], mark: string): void {
  for (const [row, column] of cells) {
    const marks = picture[row];
    if (marks?.[column]) marks[column] = mark;
  }
}

export const cellsOf = (picture: Picture, mark: string): Cell[] =>
  picture.flatMap((marks, row) =>
    marks.flatMap((own, column): Cell[] => (own === mark ? [[row, column]] : [])),
  );

export const remove = (picture: Picture, label: string): void =>
  put(picture, cellsOf(picture, label), EMPTY);

function ofSliding({
  rows,
  columns,
  pieces,
  walls,
  gates,
  exit,
  finish,
}: SlidingPuzzle): Partial<Sketch> {
  const blank = (): Picture => drawn([rows, columns], () => EMPTY);
  const [start, goal, ground] = [blank(), blank(), blank()];
  put(start, walls, WALL);
  put(ground, gates, GATE);
  for (const piece of pieces) {
    put(start, piece.cells, piece.label);
    put(goal, piece.goal ?? [], piece.label);
  }
  const target = pieces.find((piece) => piece.isTarget)?.label;
  return { start, goal, ground, target, exit: exit ?? "right", finish };
}

/** `undefined` if the level cannot be drawn. */
export function sketchOf(level: Level): Sketch | undefined {
  const [{ start: puzzle, name = "" }, family] = [level, familyOf(level)];
  const hasMoreRules = "pieces" in puzzle && (puzzle.kinds ?? puzzle.fences ?? puzzle.anywhere);
  // Tiles that repeat a number have labels such as 7a.
  const hasRepeats = "pieces" in puzzle && puzzle.pieces.some(({ label }) => /\d[a-z]/.test(label));
  if (!family || "boxes" in puzzle || hasMoreRules || (family === "tiles" && hasRepeats))
    return undefined;
  const base: Sketch = {
    family,
    name,
    start: [],
    goal: [],
    ground: [],
    target: "A",
    exit: "right",
  };
  if ("pieces" in puzzle) return { ...base, ...ofSliding(puzzle) };
  if ("layout" in puzzle)
    return {
      ...base,
      start: (puzzle.net ?? puzzle.layout).map((row) => row.map((mark) => mark ?? GAP)),
    };
  const symbols = [...puzzle.symbols];
  const row = (marks: string): string[] =>
    [...marks].map((mark) => (mark === " " ? GAP : String(symbols.shift())));
  return { ...base, start: HASH_SHAPE.map(row) };
}

export const isRotationCentre = ([row, column]: Cell): boolean => HASH_SHAPE[row]?.[column] === "o";

/** The middle of a face of the 3x3x3 cube, which says which face that is. */
export const isCubeCentre = (sketch: Sketch, cell: Cell): boolean =>
  sketch.family === "cube" && sizeOf(sketch)[0] === 9 && cell.every((place) => place % 3 === 1);

/** What a new size would take away, in words. */
export function cutBy(sketch: Sketch, [rows, columns]: Cell): string[] {
  if (isNumbered(sketch)) {
    const isShuffled = String(inOrder(sketch)) !== String(sketch.start);
    return [
      ...(isShuffled ? ["the order of the tiles"] : []),
      ...(hasOddGoal(sketch) ? ["their goal"] : []),
    ];
  }
  const beyond = (picture: Picture): Picture =>
    picture.map((marks, row) => (row < rows ? marks.slice(columns) : marks));
  const marks = [...beyond(sketch.start), ...beyond(sketch.ground)].flat();
  return [
    ...labelsOf(beyond(sketch.start)).map((label) => `piece ${label}`),
    ...labelsOf(beyond(sketch.goal)).map((label) => `the goal of ${label}`),
    ...(marks.includes(WALL) ? ["walls"] : []),
    ...(marks.includes(GATE) ? ["gates"] : []),
  ];
}

/** A piece that no longer fits goes whole. Numbered tiles start again in order. */
export function resize(sketch: Sketch, size: Cell): void {
  for (const layer of ["start", "goal", "ground"] as const) {
    const old = sketch[layer];
    sketch[layer] = drawn(size, (cell) => at(old, cell) || EMPTY);
    const isCut = (label: string): boolean =>
      cellsOf(old, label).some((cell) => at(sketch[layer], cell) !== label);
    for (const label of labelsOf(old).filter(isCut)) remove(sketch[layer], label);
  }
  if (isNumbered(sketch)) [sketch.start, sketch.goal] = [inOrder(sketch), inOrder(sketch)];
}

/** Numbered tiles in their usual order. */
function inOrder(sketch: Sketch): Picture {
  const [rows, columns] = sizeOf(sketch);
  return drawn([rows, columns], ([row, column]) => {
    const number = row * columns + column + 1;
    return sketch.family === "tiles" && number === rows * columns ? EMPTY : String(number);
  });
}

export const hasOddGoal = (sketch: Sketch): boolean =>
  sketch.family === "tiles" && String(sketch.goal) !== String(inOrder(sketch));

/** Tiles go to their goal, which stays. */
export function clear(sketch: Sketch): void {
  const cleared = (cell: Cell): string => {
    const mark = at(sketch.start, cell);
    if (mark === GAP || isCubeCentre(sketch, cell)) return mark;
    return sketch.family === "rotation" ? "1" : EMPTY;
  };
  if (isNumbered(sketch)) {
    sketch.start = hasOddGoal(sketch) ? structuredClone(sketch.goal) : inOrder(sketch);
    return;
  }
  const blank = (): Picture => drawn(sizeOf(sketch), () => EMPTY);
  Object.assign(sketch, {
    start: drawn(sizeOf(sketch), cleared),
    goal: blank(),
    ground: blank(),
    target: "A",
  });
}

export function spareLabel({ target, start }: Sketch): string {
  const taken = new Set([target, ...start.flat()]);
  return LABELS.find((label) => !taken.has(label)) ?? EMPTY;
}

export function swap({ start }: Sketch, one: Cell, other: Cell): void {
  const marks = [at(start, one), at(start, other)] as const;
  put(start, [one], marks[1]);
  put(start, [other], marks[0]);
}

/** Puts a piece's goal where it covers the most of some cells, and else has its first on theirs. */
export function aim(sketch: Sketch, label: string, traced: readonly Cell[]): void {
  const own = cellsOf(sketch.start, label);
  const laid = (from: Cell, to: Cell): Cell[] =>
    own.map(([row, column]) => [row - from[0] + to[0], column - from[1] + to[1]]);
  const isFree = (cell: Cell): boolean =>
    [EMPTY, label].includes(at(sketch.goal, cell)) && at(sketch.start, cell) !== WALL;
  const wanted = new Set(traced.map(String));
  const covered = (cells: Cell[]): number =>
    cells.filter((cell) => wanted.has(String(cell))).length;
  const places = own
    .flatMap((from) => traced.map((to) => laid(from, to)))
    .filter((cells) => cells.every(isFree));
  const [best] = places.sort((a, b) => covered(b) - covered(a));
  if (!best) return;
  remove(sketch.goal, label);
  put(sketch.goal, best, label);
}
