// The view in which a puzzle is played.

import type { Move, Puzzle } from "fewest";
import { box, button, element, fill, make, say } from "../dom";
import { familyOf } from "../levels";
import { canUndo, countMade, play, positionOf, restart, undo } from "../model/game";
import { idOf } from "../model/games";
import { isSettled, knowledgeOf } from "../model/knowledge";
import type { Store } from "../model/store";
import type { Game } from "../model/types";
import { after, canPlay, legalMoves, moveBetween } from "../rules";
import type { Searcher } from "../search/searcher";
import { counted, describe } from "../words";
import { Keys } from "./keys";
import { help } from "./help";
import { Notes } from "./notes";
import { remaining, remark } from "./outlook";
import { PackList } from "./pack";
import { listenToPointers, type Player } from "./pointers";
import { Sharing } from "./sharing";
import { Stage } from "./stage";

const PAUSE_MILLISECONDS = 300;
/** A cube's turn is not animated, and takes a while to read. */
const TURN_MILLISECONDS = 900;
const MOST_BUTTONS = 60;
const MOST_STEPS = 200;

export class PlayView implements Player {
  #stage = new Stage(box("stage"));
  #keys = new Keys(this.#stage, this);
  #pack: PackList;
  #notes: Notes;
  #sharing: Sharing;
  /** The id of the level that is on show. */
  #level?: string;
  /** The position whose hint is on show. */
  #hinted?: Puzzle;
  #watching?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly store: Store,
    private readonly searcher: Searcher,
  ) {
    [this.#pack, this.#notes, this.#sharing] = [
      new PackList(store),
      new Notes(store),
      new Sharing(store),
    ];
    listenToPointers(this.#stage, this);
    button("hint").onclick = () => this.#hint();
    button("watch").onclick = () => (this.#watching ? this.takeOver() : this.#watch());
    button("undo").onclick = button("step-back").onclick = () => this.#change(undo);
    button("restart").onclick = () => this.#change(restart);
    button("step-on").onclick = () => this.#stepOn();
    button("search").onclick = () =>
      searcher.isSearching ? searcher.cancel() : searcher.searchLonger();
    addEventListener("keydown", (event) => this.#press(event) && event.preventDefault());
    store.subscribe(() => this.#show());
  }

  get position(): Puzzle {
    return positionOf(this.store.game);
  }

  get isOver(): boolean {
    return this.position.isSolved && this.store.game.moves.length > 0;
  }

  legal(): Move[] {
    return this.isOver ? [] : legalMoves(this.position);
  }

  takeOver(): void {
    if (!this.#watching) return;
    clearTimeout(this.#watching);
    this.#watching = undefined;
    this.#show();
  }

  play(move: Move, isAnimated: boolean): number {
    if (this.isOver) return 0;
    this.store.update(({ solved }, game) => {
      play(game, move.text);
      if (positionOf(game).isSolved && !solved.includes(idOf(game))) solved.push(idOf(game));
    });
    return isAnimated ? this.#stage.animate(move) : 0;
  }

  #change(change: (game: Game) => void): void {
    this.takeOver();
    this.store.update((_, game) => change(game));
  }

  /** Says whether the key did something. */
  #press(event: KeyboardEvent): boolean {
    const isTyping =
      event.target instanceof Element && event.target.matches("select, input:read-write");
    if (box("play").hidden || isTyping) return false;
    const isCommand = event.ctrlKey || event.metaKey || event.altKey;
    if (event.key === (isCommand ? "z" : "Backspace")) this.#change(undo);
    else if (event.key === "?") this.#hint();
    else return !isCommand && this.#keys.press(event);
    return true;
  }

  /** The first move of the best solution. The solver may take another way to the same place. */
  #next(): Move | undefined {
    const [text] = knowledgeOf(this.store.game, this.position).best ?? [];
    if (text === undefined) return undefined;
    return moveBetween(this.position, after(this.position, text), text) ?? { text };
  }

  #hint(): void {
    this.takeOver();
    if (this.#hinted === this.position) return this.#stepOn();
    this.#hinted = this.#next() && this.position;
    this.#show();
  }

  #stepOn(): void {
    this.takeOver();
    const move = this.#next();
    if (move) this.play(move, true);
  }

  #watch(): void {
    const move = this.#next();
    if (!move) return this.takeOver();
    const pause =
      (this.play(move, true) || TURN_MILLISECONDS - PAUSE_MILLISECONDS) + PAUSE_MILLISECONDS;
    this.#watching = setTimeout(() => this.#watch(), pause);
    this.#show();
  }

  #show(): void {
    const { game, model } = this.store;
    const isAnother = this.#level !== idOf(game);
    if (isAnother || model.view !== "play") this.#watching = void clearTimeout(this.#watching);
    if (!canPlay(game.start)) return;
    if (this.#hinted !== this.position) this.#hinted = undefined;
    const hint = this.#hinted && this.#next();
    this.#stage.show(this.position, hint);
    say("name", game.name ?? "");
    say("help", help(game));
    say("made", `${counted(countMade(game), game.start)} made`);
    say("remaining", this.searcher.failure ?? remaining(game, this.searcher.isSearching));
    say("advice", hint ? describe(hint, familyOf(game)) : remark(game));
    this.#showButtons(game, hint);
    this.#showSteps(game);
    this.#notes.show(this.#pack.index);
    this.#sharing.show();
    if (isAnother) element("steps", HTMLDetailsElement).open = familyOf(game) === "cube";
    if (isAnother && this.#level !== undefined) scrollTo(0, 0);
    this.#level = idOf(game);
  }

  #showButtons(game: Game, hint?: Move): void {
    const known = knowledgeOf(game, this.position);
    say("hint", hint ? "Do it" : "Hint");
    say("watch", this.#watching ? "Pause" : "Watch");
    for (const id of ["hint", "watch", "step-on"]) button(id).disabled = !known.best?.length;
    button("undo").disabled = !canUndo(game);
    button("restart").disabled = button("step-back").disabled = game.moves.length === 0;
    // One button does both, so that the focus stays on it.
    say("search", this.searcher.isSearching ? "Cancel" : "Search longer");
    button("search").hidden = isSettled(known);
    const isPlayedOnBoard = "walls" in game.start || this.#stage.hasArrows();
    const moves = isPlayedOnBoard ? [] : legalMoves(game.start).slice(0, MOST_BUTTONS);
    const press = (move: Move) => (): void => {
      this.takeOver();
      this.play(move, true);
    };
    fill(box("turns"), [moves, hint], () =>
      moves.map((move) =>
        make(
          "button",
          { onclick: press(move), className: move.text === hint?.text ? "hinted" : "" },
          move.text,
        ),
      ),
    );
  }

  #showSteps(game: Game): void {
    const made = game.moves.slice(-MOST_STEPS);
    const best = knowledgeOf(game, this.position).best?.slice(0, MOST_STEPS) ?? [];
    fill(box("step-list"), [made, best], () => [
      ...made.map((move) => make("li", { className: "made" }, move)),
      ...best.map((move, at) => make("li", { ariaCurrent: at === 0 ? "step" : null }, move)),
    ]);
  }
}
