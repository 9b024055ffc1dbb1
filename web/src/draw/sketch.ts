// A board as it is being drawn, which need not be valid. The library judges the text that it makes.

import { parse, PuzzleError, type Cell, type Puzzle, type Side, type SlidingPuzzle } from "fewest";
import { familyLike, type Family } from "../levels";

export const EMPTY = ".";
export const WALL = "#";
export const GATE = "-";
/** No cell at all. */
export const GAP = "";

/** The Rotation Game's cells, with `o` for those of the centre. */
const HASH_SHAPE = ["  * *  ", "  * *  ", "**ooo**", "  o o  ", "**ooo**", "  * *  ", "  * *  "];
const LETTERS = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];
const LABELS = [...LETTERS, ...LETTERS.flatMap((first) => LETTERS.map((second) => first + second))];

type Picture = string[][];

export type Reading = { puzzle: Puzzle } | { error: unknown; cell?: Cell };

export const isPiece = (mark: string): boolean => ![EMPTY, WALL, GATE, GAP].includes(mark);

const resized = (picture: Picture, rows: number, columns: number): Picture =>
  Array.from({ length: rows }, (_, row) =>
    Array.from({ length: columns }, (_, column) => picture[row]?.[column] ?? EMPTY),
  );

function put(picture: Picture, cells: readonly Cell[], mark: string): void {
  for (const [row, column] of cells) {
    const marks = picture[row];
    if (marks?.[column] !== undefined) marks[column] = mark;
  }
}

const cellsOf = (picture: Picture, mark: string): Cell[] =>
  picture.flatMap((marks, row) =>
    marks.flatMap((own, column): Cell[] => (own === mark ? [[row, column]] : [])),
  );

export class Sketch {
  readonly family: Family;
  start: Picture = [];
  goal: Picture = [];
  /** The label of the red piece. */
  target = "A";
  exit: Side = "right";
  finish?: SlidingPuzzle["finish"];

  constructor(puzzle: Puzzle) {
    this.family = familyLike(puzzle);
    if ("pieces" in puzzle) this.#copy(puzzle);
    if ("symbols" in puzzle) {
      const symbols = [...puzzle.symbols];
      this.start = HASH_SHAPE.map((row) =>
        [...row].map((mark) => (mark === " " ? GAP : String(symbols.shift()))),
      );
    }
  }

  #copy({ rows, columns, pieces, walls, gates, exit, finish }: SlidingPuzzle): void {
    this.resize(rows, columns);
    put(this.start, walls, WALL);
    put(this.start, gates, GATE);
    for (const { label, cells, goal } of pieces) {
      put(this.start, cells, label);
      put(this.goal, goal ?? [], label);
    }
    this.target = pieces.find((piece) => piece.isTarget)?.label ?? this.target;
    this.exit = exit ?? "bottom";
    this.finish = finish;
  }

  clone(): Sketch {
    return Object.setPrototypeOf(structuredClone(this), Sketch.prototype) as Sketch;
  }

  /** Whether a cell is where something must end up. */
  isGoal([row, column]: Cell): boolean {
    return this.family === "rotation"
      ? HASH_SHAPE[row]?.[column] === "o"
      : isPiece(this.goal[row]?.[column] ?? GAP);
  }

  get size(): Cell {
    return [this.start.length, this.start[0]?.length ?? 0];
  }

  get hasGoal(): boolean {
    return this.goal.flat().some(isPiece);
  }

  at([row, column]: Cell): string {
    return this.start[row]?.[column] ?? GAP;
  }

  resize(rows: number, columns: number): void {
    this.start = resized(this.start, rows, columns);
    this.goal = resized(this.goal, rows, columns);
  }

  clear(): void {
    const blank = (mark: string): string => (this.family === "rotation" ? mark && "1" : EMPTY);
    this.start = this.start.map((marks) => marks.map(blank));
    this.goal = resized([], ...this.size);
    this.target = "A";
  }

  spareLabel(): string {
    const taken = new Set([this.target, ...this.start.flat()]);
    return LABELS.find((label) => !taken.has(label)) ?? EMPTY;
  }

  write(cell: Cell, mark: string): void {
    put(this.start, [cell], mark);
  }

  /** Like `write`, but any other piece that is there goes whole. */
  cover(cell: Cell, mark: string): void {
    if (isPiece(this.at(cell)) && this.at(cell) !== mark) this.remove(this.at(cell));
    this.write(cell, mark);
  }

  remove(label: string): void {
    for (const picture of [this.start, this.goal]) put(picture, cellsOf(picture, label), EMPTY);
  }

  /** Puts the red piece's goal where its first cell is this one, or as near as the board allows. */
  aim([row, column]: Cell): void {
    const cells = cellsOf(this.start, this.target);
    const shift = (axis: 0 | 1, wanted: number): number => {
      const places = cells.map((cell) => cell[axis]);
      const most = this.size[axis] - 1 - Math.max(...places);
      return Math.max(-Math.min(...places), Math.min(wanted - (places[0] ?? 0), most));
    };
    put(this.goal, cellsOf(this.goal, this.target), EMPTY);
    put(
      this.goal,
      cells.map((cell) => [cell[0] + shift(0, row), cell[1] + shift(1, column)]),
      this.target,
    );
  }

  read(): Reading {
    const spell = (picture: Picture): string[] => picture.map((marks) => marks.join(" "));
    if (this.family === "rotation")
      return { puzzle: parse(spell(this.start).join(" "), { format: "rotation" }) };
    if (!this.hasGoal && cellsOf(this.start, this.target).length === 0)
      return { error: "draw the red piece, which must get out" };
    const aim = this.hasGoal
      ? { goal: spell(this.goal) }
      : { target: this.target, exit: this.exit, finish: this.finish };
    const text = JSON.stringify({ start: spell(this.start), ...aim, rules: this.family }, null, 1);
    try {
      return { puzzle: parse(text) };
    } catch (error) {
      return { error, cell: error instanceof PuzzleError ? this.#locate(text, error) : undefined };
    }
  }

  /** Each row has a line of the text, and a line parts one picture's end from the next one's key. */
  #locate(text: string, { line = 0, column = 0 }: PuzzleError): Cell | undefined {
    const [rows] = this.size;
    const row = (line - 3) % (rows + 2);
    const before = [...(text.split("\n")[line - 1] ?? "")].slice(0, column - 1).join("");
    return row >= 0 && row < rows ? [row, before.trimStart().split(" ").length - 1] : undefined;
  }
}
