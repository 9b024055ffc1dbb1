// Turns keys into moves.

import type { Move } from "fewest";
import { ARROW_KEYS, STEPS, straight } from "../geometry";
import { legalSteps } from "../rules";
import { Typing } from "../typing";
import { turnOf } from "../words";
import { partAt, type Player } from "./pointers";
import type { Stage } from "./stage";

export class Keys {
  #typing = new Typing();

  constructor(
    private readonly stage: Stage,
    private readonly player: Player,
  ) {}

  /** Says whether the key did something. */
  press(event: KeyboardEvent): boolean {
    const { position } = this.player;
    if (position.family === "sokoban") {
      const direction = ARROW_KEYS[event.key];
      return (
        direction !== undefined && this.#play(straight(legalSteps(position), STEPS[direction]))
      );
    }
    return "pieces" in position
      ? this.#slide(
          event,
          position.pieces.map(({ label }) => label),
        )
      : this.#turn(event);
  }

  #play(move?: Move): true {
    this.#typing.forget();
    this.player.takeOver();
    if (move) this.player.play(move, true);
    return true;
  }

  #slide(event: KeyboardEvent, labels: string[]): boolean {
    const [direction, piece] = [ARROW_KEYS[event.key], partAt(event)?.dataset.piece];
    // Only one tile can go each way, so none need be chosen.
    const isTiles = this.player.position.family === "tiles";
    if (direction && (isTiles || piece !== undefined)) {
      const moves = this.player.legal().filter((move) => isTiles || move.piece === piece);
      return this.#play(straight(moves, STEPS[direction]));
    }
    const label = this.#typing.press(event, labels);
    this.stage.part(label)?.focus();
    return label !== undefined;
  }

  #turn(event: KeyboardEvent): boolean {
    const arrow = partAt(event)?.dataset.move;
    if (arrow && [" ", "Enter"].includes(event.key)) return this.#play({ text: arrow });
    const texts = this.player.legal().map(({ text }) => text);
    const name = this.#typing.press(
      event,
      texts.filter((text) => turnOf(text)[0] === text),
    );
    if (!name) return name !== undefined;
    return this.#play({ text: event.shiftKey && texts.includes(`${name}'`) ? `${name}'` : name });
  }
}
