// The view in which a board is drawn.

import { parse, type Cell, type Puzzle, type Side } from "fewest";
import { box, button, input, select } from "../dom";
import { ARROW_KEYS, STEPS } from "../geometry";
import { SAMPLES, type Family } from "../levels";
import { explain } from "../words";
import { Grid } from "./grid";
import { EMPTY, GAP, Sketch, WALL } from "./sketch";

const TYPING =
  "With the keyboard, go to a cell and type its letter, # for a wall, or . to empty it.";
const HELP: Record<Family, string> = {
  lanes: `Each piece is a straight bar, and slides along its length. ${TYPING}`,
  blocks: `Pieces may have any shape. The goal is where the red piece must end. ${TYPING}`,
  rotation: "Press a cell to change its number, or type 1, 2 or 3.",
};

export class DrawView {
  #grid = new Grid(box("grid"));
  #sketch = new Sketch(parse(SAMPLES.lanes));
  #earlier: Sketch[] = [];
  /** What is done to each cell that the pointer passes, and the last of them. */
  #stroke?: { brush: (cell: Cell) => void; last: Cell };

  constructor(onPlay: (puzzle: Puzzle) => void) {
    const { root } = this.#grid;
    root.onpointerdown = (event) =>
      this.#begin(event.button === 0 ? this.#grid.cellOf(event.target) : undefined);
    root.onpointermove = ({ clientX, clientY }) =>
      this.#extend(this.#grid.cellOf(document.elementFromPoint(clientX, clientY)));
    for (const type of ["pointerup", "pointercancel"]) addEventListener(type, () => this.#lift());
    root.onkeydown = (event) => this.#press(event);
    select("rules").onchange = () => this.open(parse(SAMPLES[select("rules").value as Family]));
    select("exit").onchange =
      input("rows").onchange =
      input("columns").onchange =
        () => this.#reshape();
    button("undraw").onclick = () => this.#undo();
    button("clear").onclick = () => this.#clear();
    button("drawn").onclick = () => {
      const reading = this.#sketch.read();
      if ("puzzle" in reading) onPlay(reading.puzzle);
    };
  }

  open(puzzle: Puzzle): void {
    // Before the first opening there is nothing to go back to.
    if (this.#grid.root.hasChildNodes()) this.#remember();
    this.#sketch = new Sketch(puzzle);
    this.#tool("piece");
    this.#refresh();
  }

  #remember(): void {
    this.#earlier.push(this.#sketch.clone());
  }

  #undo(): void {
    this.#sketch = this.#earlier.pop() ?? this.#sketch;
    this.#refresh();
  }

  /** The chosen tool, after choosing one if it is given. */
  #tool(chosen?: string): string | undefined {
    const radios = [...box("tools").querySelectorAll("input")];
    if (chosen) radios.forEach((radio) => (radio.checked = radio.value === chosen));
    return radios.find((radio) => radio.checked)?.value;
  }

  #brush(): (cell: Cell) => void {
    const sketch = this.#sketch;
    const tool = this.#tool();
    if (sketch.family === "rotation")
      return (cell) =>
        sketch.write(cell, sketch.at(cell) && String((Number(sketch.at(cell)) % 3) + 1));
    if (tool === "goal") return (cell) => sketch.aim(cell);
    if (tool === "target") sketch.remove(sketch.target);
    const mark =
      { target: sketch.target, wall: WALL, erase: EMPTY }[tool ?? ""] ?? sketch.spareLabel();
    return (cell) => sketch.cover(cell, mark);
  }

  #begin(cell?: Cell): void {
    if (!cell) return;
    this.#remember();
    this.#stroke = { brush: this.#brush(), last: cell };
    this.#stroke.brush(cell);
    this.#refresh();
  }

  /** A quick pointer skips cells, so the stroke walks to it. */
  #extend(cell?: Cell): void {
    const stroke = this.#stroke;
    while (stroke && cell && String(stroke.last) !== String(cell)) {
      const [row, column] = stroke.last;
      stroke.last =
        row === cell[0]
          ? [row, column + Math.sign(cell[1] - column)]
          : [row + Math.sign(cell[0] - row), column];
      stroke.brush(stroke.last);
      this.#refresh();
    }
  }

  #lift(): void {
    if (!this.#stroke) return;
    this.#stroke = undefined;
    if (this.#tool() === "target") this.#tool("piece");
    this.#refresh();
  }

  #press(event: KeyboardEvent): void {
    const { key } = event;
    const cell = this.#grid.cellOf(event.target);
    const direction = ARROW_KEYS[key];
    const isRotation = this.#sketch.family === "rotation";
    if (!cell || event.ctrlKey || event.metaKey) return;
    if (direction) {
      const [x, y] = STEPS[direction];
      const beyond = [1, 2].map((far): Cell => [cell[0] + y * far, cell[1] + x * far]);
      this.#grid.button(beyond.find((next) => this.#sketch.at(next) !== GAP) ?? cell)?.focus();
    } else if (key === "Enter" || key === " ") {
      this.#begin(cell);
      this.#lift();
    } else if ((isRotation ? /^[123]$/ : /^([\p{L}\d#.]|Delete|Backspace)$/u).test(key)) {
      this.#remember();
      this.#sketch.write(cell, key.length > 2 ? EMPTY : key.toUpperCase());
      this.#refresh();
    } else return;
    event.preventDefault();
  }

  #reshape(): void {
    const side = (id: string): number =>
      Math.min(Math.max(Math.round(input(id).valueAsNumber) || 6, 2), 32);
    this.#remember();
    this.#sketch.resize(side("rows"), side("columns"));
    this.#sketch.exit = select("exit").value as Side;
    this.#refresh();
  }

  #clear(): void {
    this.#remember();
    this.#sketch.clear();
    this.#tool("target");
    this.#refresh();
  }

  #refresh(): void {
    const { family, size, exit, hasGoal } = this.#sketch;
    // A piece that is half drawn is no fault yet.
    const reading = this.#stroke ? undefined : this.#sketch.read();
    const flaw = reading && "error" in reading ? reading : undefined;
    this.#grid.show(this.#sketch, flaw?.cell);
    if (this.#stroke) return;
    box("flaw").textContent = flaw ? explain(flaw.error) : "";
    button("drawn").disabled = flaw !== undefined;
    button("undraw").disabled = this.#earlier.length === 0;
    box("shape").hidden = box("tools").hidden = family === "rotation";
    box("goal-tool").hidden = family !== "blocks";
    box("draw-help").textContent = HELP[family];
    select("rules").value = family;
    select("exit").value = exit;
    select("exit").disabled = hasGoal;
    [input("rows").valueAsNumber, input("columns").valueAsNumber] = size;
  }
}
