// The positions of one game, for undoing.

import { apply, legalMoves, type Move, type Puzzle } from "fewest";

interface Turn {
  before: Puzzle;
  piece?: string;
}

export class Game {
  #turns: Turn[] = [];
  #position: Puzzle;
  #legal?: Move[];

  constructor(readonly start: Puzzle) {
    this.#position = start;
  }

  get position(): Puzzle {
    return this.#position;
  }

  get made(): number {
    return this.#turns.length;
  }

  get legal(): Move[] {
    return (this.#legal ??= legalMoves(this.#position));
  }

  /** Going on with the piece that just moved is the same move, and taking it back is none. */
  play(move: Move): void {
    const last = this.#turns.at(-1);
    const goesOn = move.piece !== undefined && move.piece === last?.piece;
    if (!goesOn) this.#turns.push({ before: this.#position, piece: move.piece });
    this.#goTo(apply(this.#position, move));
    if (goesOn && JSON.stringify(last.before.saved) === JSON.stringify(this.#position.saved))
      this.undo();
  }

  undo(): void {
    this.#goTo(this.#turns.pop()?.before ?? this.start);
  }

  #goTo(position: Puzzle): void {
    this.#position = position;
    this.#legal = undefined;
  }
}
