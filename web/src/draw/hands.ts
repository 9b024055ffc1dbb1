// Turns strokes and keys on the grid into changes of the sketch.

import type { Cell } from "fewest";
import { select } from "../dom";
import { ARROW_KEYS, STEPS } from "../geometry";
import type { Store } from "../model/store";
import type { Drawing, Sketch } from "../model/types";
import { Typing } from "../typing";
import { brush, COLOURS, type Brush } from "./brushes";
import { remember } from "./drawing";
import type { Grid } from "./grid";
import {
  at,
  cellsOf,
  EMPTY,
  GAP,
  GATE,
  isCubeCentre,
  isNumbered,
  labelsOf,
  put,
  swap,
} from "./sketch";

/** The mark that a key writes in a cell, if any. */
function markOf({ family }: Sketch, key: string): string | undefined {
  const isErasing = ["Delete", "Backspace", EMPTY].includes(key);
  if (family === "rotation") return /^[123]$/.test(key) ? key : undefined;
  if (isErasing) return EMPTY;
  if (family !== "cube") return /^[\p{L}\d#]$/u.test(key) ? key : undefined;
  const isNamed = ([face, colour]: [string, string]): boolean =>
    [face, colour[0]].includes(key.toUpperCase());
  return Object.entries(COLOURS).find(isNamed)?.[0];
}

export class Hands {
  /** The tile that waits for another to change places with. */
  picked?: Cell;
  /** What is done to each cell that the pointer passes, and the last of them. */
  #stroke?: { brush?: Brush; last: Cell };
  #typing = new Typing();

  constructor(
    private readonly store: Store,
    private readonly grid: Grid,
  ) {
    const { root } = grid;
    root.onpointerdown = (event) =>
      this.#begin(event.button === 0 ? grid.cellOf(event.target) : undefined);
    root.onpointermove = ({ clientX, clientY }) =>
      this.#extend(grid.cellOf(document.elementFromPoint(clientX, clientY)));
    for (const type of ["pointerup", "pointercancel"]) addEventListener(type, () => this.#lift());
    root.onkeydown = (event) => this.#press(event) && event.preventDefault();
  }

  get isDrawing(): boolean {
    return this.#stroke !== undefined;
  }

  #change(change: (sketch: Sketch, drawing: Drawing) => void): void {
    this.store.update(({ drawing }) => drawing.sketch && change(drawing.sketch, drawing));
  }

  #begin(cell?: Cell): void {
    if (!cell) return;
    this.#change((sketch, drawing) => {
      this.#stroke = { last: cell };
      if (isNumbered(sketch)) return this.#pick(sketch, drawing, cell);
      remember(drawing);
      this.#stroke.brush = brush(sketch, drawing.tool, cell, select("aimed").value);
      this.#stroke.brush(cell);
    });
  }

  #pick(sketch: Sketch, drawing: Drawing, cell: Cell): void {
    const { picked } = this;
    this.picked = picked ? undefined : cell;
    if (!picked || String(picked) === String(cell) || at(sketch.start, picked) === GAP) return;
    remember(drawing);
    swap(sketch, picked, cell);
  }

  /** A quick pointer skips cells, so the stroke walks to it. */
  #extend(cell?: Cell): void {
    const stroke = this.#stroke;
    if (!stroke || !cell || String(stroke.last) === String(cell)) return;
    this.#change(() => {
      while (String(stroke.last) !== String(cell)) {
        const [row, column] = stroke.last;
        stroke.last =
          row === cell[0]
            ? [row, column + Math.sign(cell[1] - column)]
            : [row + Math.sign(cell[0] - row), column];
        stroke.brush?.(stroke.last);
      }
    });
  }

  #lift(): void {
    const last = this.#stroke?.last;
    if (!last) return;
    this.#stroke = undefined;
    this.#change((sketch, drawing) => {
      if (this.picked && String(this.picked) !== String(last)) this.#pick(sketch, drawing, last);
      if (drawing.tool === "target") drawing.tool = "piece";
    });
  }

  /** Says whether the key did something. */
  #press(event: KeyboardEvent): boolean {
    const [{ key }, { sketch }] = [event, this.store.model.drawing];
    const [cell, direction] = [this.grid.cellOf(event.target), ARROW_KEYS[key]];
    if (!cell || !sketch || event.ctrlKey || event.metaKey) return false;
    if (direction) {
      const [x, y] = STEPS[direction];
      const beyond = [1, 2].map((far): Cell => [cell[0] + y * far, cell[1] + x * far]);
      this.grid.button(beyond.find((next) => at(sketch.start, next) !== GAP) ?? cell)?.focus();
      this.#typing.forget();
    } else if (key === "Enter" || key === " ") {
      this.#begin(cell);
      this.#lift();
    } else
      return isNumbered(sketch) ? this.#fetch(event, sketch, cell) : this.#write(key, sketch, cell);
    return true;
  }

  /** Brings the tile that is typed to a cell. */
  #fetch(event: KeyboardEvent, { start }: Sketch, cell: Cell): boolean {
    const label = this.#typing.press(event, [...labelsOf(start), EMPTY]);
    const [from] = cellsOf(start, label || GATE);
    if (!from) return label !== undefined;
    this.#change((sketch, drawing) => {
      // The first digit of a longer number was no tile of its own.
      const earlier = label && label.length > 1 ? drawing.earlier.at(-1) : undefined;
      if (earlier) sketch.start = structuredClone(earlier.start);
      else remember(drawing);
      swap(sketch, cellsOf(sketch.start, label ?? "")[0] ?? from, cell);
    });
    return true;
  }

  #write(key: string, sketch: Sketch, cell: Cell): boolean {
    const mark = markOf(sketch, key);
    if (mark === undefined || isCubeCentre(sketch, cell)) return false;
    this.#change((sketch, drawing) => {
      remember(drawing);
      put(sketch.start, [cell], mark);
    });
    return true;
  }
}
