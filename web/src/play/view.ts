// The view in which a puzzle is played.

import { apply, type GenerateOptions, type Move, type Puzzle, type SearchOptions } from "fewest";
import { box, button } from "../dom";
import type { Named } from "../link";
import { Solver } from "../solver";
import { counted, describe, explain } from "../words";
import { Game } from "./game";
import { listenToPointers, pressKey, type Player } from "./hands";
import { after, route, tell, type Outlook } from "./outlook";
import { Stage } from "./stage";

const USUAL: SearchOptions = { timeLimit: 20, memory: 512 * 2 ** 20 };
const LONGER: SearchOptions = { timeLimit: 300, memory: 2000 * 2 ** 20 };
const PAUSE_MILLISECONDS = 300;

const KEYS = "Backspace undoes, and ? asks for a hint.";
const SLIDING = `Drag a piece, or type its letter and use the arrow keys. ${KEYS}`;
const HELP: Record<Puzzle["family"], string> = {
  lanes: `Bring the red piece to the exit. ${SLIDING}`,
  blocks: `Slide the pieces until the goal is met. ${SLIDING}`,
  tiles: `Slide the tiles until they lie as in the goal. ${SLIDING}`,
  rotation: `Fill the eight marked cells with one number. Swipe a line, press an arrow or type its letter. ${KEYS}`,
  permutation: KEYS,
};

function listItem(note: string): HTMLElement {
  return Object.assign(document.createElement("li"), { textContent: explain(note) });
}

export class PlayView implements Player {
  #stage = new Stage(box("stage"));
  #solver = new Solver();
  #game: Game;
  #outlook: Outlook = { status: "searching" };
  /** The length of the shortest solution from the start, once that is proved. */
  #optimum?: number;
  #isHinting = false;
  #watching?: ReturnType<typeof setTimeout>;

  constructor(first: Named) {
    this.#game = new Game(first.puzzle);
    listenToPointers(this.#stage, this);
    button("hint").onclick = () => this.#hint();
    button("watch").onclick = () => (this.#watching ? this.takeOver() : this.#watch());
    button("undo").onclick = () => this.#undo();
    button("restart").onclick = () => this.#restart(this.#game.start);
    button("longer").onclick = () =>
      void this.#search(this.#outlook.status === "limit" ? LONGER : USUAL);
    button("cancel").onclick = () => this.#cancel();
    this.open(first);
  }

  get position(): Puzzle {
    return this.#game.position;
  }

  open({ puzzle, name }: Named): void {
    box("name").textContent = name ?? "";
    box("help").textContent = HELP[puzzle.family];
    this.#optimum = undefined;
    this.#restart(puzzle);
  }

  async generate(order: GenerateOptions): Promise<Puzzle | undefined> {
    this.takeOver();
    this.#learn({ status: "generating" });
    return (await this.#reporting(this.#solver.generate(order)))?.[0]?.puzzle;
  }

  legal(): Move[] {
    return this.#game.legal;
  }

  takeOver(): void {
    clearTimeout(this.#watching);
    this.#watching = undefined;
    this.#refresh();
  }

  play(move: Move, isAnimated: boolean): number {
    const known = after(this.#outlook, move.text);
    this.#game.play(move);
    this.#arrive(known);
    return isAnimated ? this.#stage.animate(move) : 0;
  }

  /** Says whether the key did something. */
  press(event: KeyboardEvent): boolean {
    const isCommand = event.ctrlKey || event.metaKey || event.altKey;
    if (event.key === (isCommand ? "z" : "Backspace")) this.#undo();
    else if (event.key === "?") this.#hint();
    else return !isCommand && pressKey(event, this.#stage, this);
    return true;
  }

  #restart(puzzle: Puzzle): void {
    this.takeOver();
    this.#game = new Game(puzzle);
    this.#arrive();
  }

  #undo(): void {
    this.takeOver();
    if (this.#game.made === 0) return;
    this.#game.undo();
    this.#arrive();
  }

  #arrive(known?: Outlook): void {
    this.#isHinting = false;
    this.#stage.show(this.position);
    this.#solver.cancel();
    const { isSolved, metric } = this.position;
    if (isSolved) this.#learn({ status: "solved", metric, length: 0, moves: [] });
    else if (known) this.#learn(known);
    else void this.#search(USUAL);
  }

  async #search(limits: SearchOptions): Promise<void> {
    this.#learn({ status: "searching" });
    const search = this.#solver.solve(this.position, limits, (progress) =>
      this.#learn({ status: "searching", progress }),
    );
    const solution = await this.#reporting(search);
    if (solution) this.#learn(solution);
  }

  async #reporting<T>(job: Promise<T>): Promise<T | undefined> {
    try {
      return await job;
    } catch (error) {
      this.#learn({ status: "failed", reason: explain(error) });
      return undefined;
    }
  }

  #cancel(): void {
    this.#solver.cancel();
    if (this.#outlook.status === "generating") this.#arrive();
    else this.#learn({ status: "cancelled" });
  }

  /** The first move of the best solution. The solver may take another way to the same place. */
  #next(): Move | undefined {
    const [text] = route(this.#outlook);
    if (text === undefined) return undefined;
    const result = (move: string): string => apply(this.position, move).saved.text;
    const same =
      this.legal().find((move) => move.text === text) ??
      this.legal().find((move) => result(move.text) === result(text));
    return same && { ...same, text };
  }

  #hint(): void {
    this.takeOver();
    const move = this.#next();
    if (!move) return;
    if (this.#isHinting) return void this.play(move, true);
    this.#isHinting = true;
    this.#stage.point(move);
    this.#refresh();
  }

  #watch(): void {
    const move = this.#next();
    if (!move) return this.takeOver();
    this.#watching = setTimeout(() => this.#watch(), this.play(move, true) + PAUSE_MILLISECONDS);
    this.#refresh();
  }

  #learn(outlook: Outlook): void {
    this.#outlook = outlook;
    if (this.#game.made === 0 && outlook.status === "solved") this.#optimum = outlook.length;
    this.#refresh();
  }

  #advice(): string {
    const hint = this.#isHinting && this.#next();
    if (hint) return describe(hint);
    if (!this.position.isSolved || !this.#optimum) return "";
    return this.#game.made === this.#optimum
      ? "That is the fewest there can be."
      : `It can be done in ${counted(this.#optimum)}.`;
  }

  #refresh(): void {
    const { status } = this.#outlook;
    box("remaining").textContent = tell(this.#outlook);
    box("made").textContent = `${counted(this.#game.made)} made`;
    box("advice").textContent = this.#advice();
    const notes = ("notes" in this.#outlook && this.#outlook.notes) || this.position.notes;
    box("notes").replaceChildren(...(notes ?? []).map(listItem));
    button("hint").textContent = this.#isHinting ? "Do it" : "Hint";
    button("watch").textContent = this.#watching ? "Pause" : "Watch";
    button("hint").disabled = button("watch").disabled = route(this.#outlook).length === 0;
    button("undo").disabled = button("restart").disabled = this.#game.made === 0;
    button("cancel").hidden = status !== "searching" && status !== "generating";
    button("longer").hidden = !["limit", "cancelled", "failed"].includes(status);
    button("longer").textContent = status === "limit" ? "Search longer" : "Search again";
  }
}
