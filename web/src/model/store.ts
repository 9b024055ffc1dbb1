// Holds the model. Every change goes through here, and is then stored and shown.

import { FIRST_BOARD } from "../rules";
import { newGame } from "./game";
import { KEY, load, save } from "./storage";
import type { Game, Model } from "./types";

const fresh = (): Model => ({
  view: "play",
  games: [newGame({ start: FIRST_BOARD })],
  solved: [],
  drawing: { earlier: [], tool: "piece" },
  pasted: { text: "", options: {} },
  order: { family: "lanes", difficulty: "medium" },
});

export class Store {
  #model = load() ?? fresh();
  #listeners: (() => void)[] = [];
  #isKept = true;

  constructor() {
    // Another tab's work is taken in, or the next change here would overwrite it.
    addEventListener("storage", ({ key }) => {
      const both = key === KEY ? load(this.#model) : undefined;
      if (!both) return;
      this.#model = both;
      this.show();
    });
  }

  get model(): Readonly<Model> {
    return this.#model;
  }

  get game(): Readonly<Game> {
    return this.#model.games[0];
  }

  /** Whether the last change will outlast the page. */
  get isKept(): boolean {
    return this.#isKept;
  }

  update(change: (model: Model, game: Game) => unknown): void {
    change(this.#model, this.#model.games[0]);
    this.#isKept = save(this.#model);
    this.show();
  }

  subscribe(listener: () => void): void {
    this.#listeners.push(listener);
  }

  show(): void {
    this.#listeners.forEach((listener) => listener());
  }
}
