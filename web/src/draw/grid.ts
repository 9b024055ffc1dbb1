// Shows a sketch as a grid of buttons.

import type { Cell } from "fewest";
import { STEPS } from "../geometry";
import { EMPTY, GAP, isPiece, WALL, type Sketch } from "./sketch";

const LIGHT = [
  "#7cbde8",
  "#f7d76b",
  "#7fd0b4",
  "#bdb0ea",
  "#f6b679",
  "#c3ccd6",
  "#efb6d2",
  "#c9de8c",
];
const SYMBOLS: Partial<Record<string, string>> = { 1: "#f7d76b", 2: "#7cbde8", 3: "#27598f" };
const EXIT_DEGREES = { right: 0, bottom: 90, left: 180, top: 270 };

function paint(sketch: Sketch, mark: string): [colour: string | undefined, isDark: boolean] {
  if (sketch.family === "rotation") return [SYMBOLS[mark], mark === "3"];
  if (mark === sketch.target) return ["var(--red)", true];
  if (mark === WALL) return ["var(--frame)", true];
  const number = (mark.codePointAt(mark.length - 1) ?? 0) + 6;
  return [isPiece(mark) ? LIGHT[number % LIGHT.length] : undefined, false];
}

/** The cell at the exit's edge in the red piece's lane. */
function exitCell(sketch: Sketch): Cell | undefined {
  const [rows, columns] = sketch.size;
  const row = sketch.start.findIndex((marks) => marks.includes(sketch.target));
  const column = sketch.start[row]?.indexOf(sketch.target);
  if (column === undefined || sketch.hasGoal || sketch.family === "rotation") return undefined;
  return (
    {
      right: [row, columns - 1],
      left: [row, 0],
      top: [0, column],
      bottom: [rows - 1, column],
    } as const
  )[sketch.exit];
}

export class Grid {
  #columns = 0;

  constructor(readonly root: HTMLElement) {}

  cellOf(target: EventTarget | null): Cell | undefined {
    const index = [...this.root.children].indexOf(target as Element);
    return index < 0 ? undefined : [Math.floor(index / this.#columns), index % this.#columns];
  }

  button([row, column]: Cell): HTMLElement | undefined {
    const isInRow = column >= 0 && column < this.#columns;
    return isInRow
      ? (this.root.children[row * this.#columns + column] as HTMLElement | undefined)
      : undefined;
  }

  /** The buttons are kept where they can be, so that the focus and any touch stay with them. */
  show(sketch: Sketch, flawed?: Cell): void {
    const [rows, columns] = sketch.size;
    if (this.root.children.length !== rows * columns) {
      this.root.replaceChildren(
        ...Array.from({ length: rows * columns }, () => document.createElement("button")),
      );
    }
    this.#columns = columns;
    this.root.className = sketch.family;
    this.root.style.cssText = `--rows: ${rows}; --columns: ${columns}; --exit: ${EXIT_DEGREES[sketch.exit]}deg`;
    const first = this.button([0, sketch.start[0]?.findIndex((mark) => mark !== GAP) ?? 0]);
    const exit = String(exitCell(sketch));
    sketch.start.forEach((marks, row) =>
      marks.forEach((mark, column) => {
        const button = this.button([row, column]);
        if (!button) return;
        const [colour, isDark] = paint(sketch, mark);
        const joined = Object.entries(STEPS).filter(
          ([, [x, y]]) =>
            sketch.family !== "rotation" &&
            mark !== EMPTY &&
            sketch.at([row + y, column + x]) === mark,
        );
        button.className = joined.map(([direction]) => `joins-${direction}`).join(" ");
        button.classList.toggle("dark", isDark);
        button.classList.toggle("goal", sketch.isGoal([row, column]));
        button.classList.toggle("exit", String([row, column]) === exit);
        button.style.cssText =
          mark === GAP ? "visibility: hidden" : colour ? `--paint: ${colour}` : "";
        button.textContent = mark === EMPTY || mark === WALL ? "" : mark;
        button.tabIndex = button === first ? 0 : -1;
        button.ariaLabel = `Row ${row + 1}, column ${column + 1}: ${mark === EMPTY ? "empty" : mark === WALL ? "wall" : mark}`;
        button.ariaInvalid = String(String([row, column]) === String(flawed));
      }),
    );
  }
}
