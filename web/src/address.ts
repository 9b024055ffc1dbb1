// Keeps the page's address and its game in step, so that Back and Forward go from level to level.

import { hashOf, IncompleteLink, isLink, read } from "./link";
import { play, restart } from "./model/game";
import { enter, idOf, open } from "./model/games";
import type { Store } from "./model/store";
import { hasLoaded, loading } from "./rules";
import { explain } from "./words";

export class Address {
  /** Why the link in the address shows no game. It is empty while that is being found out. */
  trouble?: string;
  /** The id of the level that the address has. */
  #level?: string;

  constructor(private readonly store: Store) {
    addEventListener("hashchange", () => void this.#follow(true));
    void this.#follow(false);
    store.subscribe(() => this.#write());
  }

  /** Leaves a link that cannot be opened. */
  dismiss(): void {
    this.trouble = this.#level = undefined;
    this.store.show();
  }

  #write(): void {
    const { game } = this.store;
    const isAnother = this.#level !== undefined && this.#level !== idOf(game);
    if (this.trouble !== undefined && !isAnother) return;
    [this.#level, this.trouble] = [idOf(game), undefined];
    if (location.hash === hashOf(game)) return;
    history[isAnother ? "pushState" : "replaceState"](null, "", hashOf(game));
  }

  /** A reload stays in its view, but Back and Forward show the game that they come to. */
  async #follow(isJourney: boolean): Promise<void> {
    const { hash } = location;
    const known = this.store.model.games.find((game) => hashOf(game) === hash);
    if (known || !isLink(hash)) {
      this.trouble = this.#level = undefined;
      return this.store.update((model, last) => {
        if (isJourney || (known && known !== last)) model.view = "play";
        if (known) enter(model, known);
      });
    }
    [this.trouble, this.#level] = ["", idOf(this.store.game)];
    if (!hasLoaded()) await loading.catch(() => new Promise(() => {}));
    if (location.hash !== hash) return;
    try {
      const { level, moves } = read(hash);
      this.trouble = this.#level = undefined;
      this.store.update((model) => {
        open(model, level);
        const [game] = model.games;
        if (moves.length === 0 || String(moves) === String(game.moves)) return;
        restart(game);
        moves.forEach((move) => play(game, move));
      });
    } catch (error) {
      const isCut = error instanceof IncompleteLink;
      this.trouble = isCut ? error.message : `This link could not be opened. ${explain(error)}`;
      this.store.update((model) => (model.view = "play"));
    }
  }
}
