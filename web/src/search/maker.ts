// Makes the level that was asked for, beside whatever else the player does.

import { idOf, open } from "../model/games";
import type { Store } from "../model/store";
import type { Order } from "../model/types";
import { explain } from "../words";
import { Runner } from "./runner";

export class Maker {
  /** Why the last level did not come. */
  outcome?: string;
  #runner = new Runner();

  constructor(private readonly store: Store) {
    const { coming } = store.model;
    if (coming && "order" in coming) void this.make(coming.order);
  }

  /** What the player is at. If that changes meanwhile, the level waits to be asked for. */
  #occupation(): string {
    const { model, game } = this.store;
    return `${model.view} ${idOf(game)} ${String(game.moves)}`;
  }

  async make(order: Order): Promise<void> {
    this.outcome = undefined;
    this.store.update((model) => (model.coming = { order: { ...order } }));
    const before = this.#occupation();
    try {
      const level = await this.#runner.make(order);
      if (!level) return;
      const isIdle = this.#occupation() === before && this.store.model.view === "play";
      this.store.update((model) => (model.coming = { level }));
      if (isIdle) this.accept();
    } catch (error) {
      this.#end(`No level came. ${explain(error)}`);
    }
  }

  accept(): void {
    this.store.update((model) => {
      if (model.coming && "level" in model.coming) open(model, model.coming.level);
      model.coming = undefined;
    });
  }

  cancel(): void {
    this.#runner.cancel();
    this.#end("The new level was cancelled.");
  }

  #end(outcome: string): void {
    this.outcome = outcome;
    this.store.update((model) => (model.coming = undefined));
  }
}
