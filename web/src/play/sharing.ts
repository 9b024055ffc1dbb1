// What leaves the page: a link, a picture or a solution.

import { button, input, make } from "../dom";
import { hashOf } from "../link";
import { positionOf } from "../model/game";
import { isSettled, knowledgeOf } from "../model/knowledge";
import type { Store } from "../model/store";
import type { Game } from "../model/types";
import { picture, textOf } from "../rules";
import { counted } from "../words";

const SCALE = 2;

function download({ name = "puzzle" }: Game, extension: string, content: Blob): void {
  const href = URL.createObjectURL(content);
  make("a", { href, download: `${name.slice(0, 60)}.${extension}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

async function savePicture(game: Game): Promise<void> {
  const source = `data:image/svg+xml,${encodeURIComponent(picture(positionOf(game)))}`;
  const image = make("img", { src: source });
  await image.decode();
  const [width, height] = [SCALE * image.width, SCALE * image.height];
  const canvas = make("canvas", { width, height });
  canvas.getContext("2d")?.drawImage(image, 0, 0, width, height);
  canvas.toBlob((png) => png && download(game, "png", png));
}

/** All but the moves is in comments, so that `fewest verify --moves` reads it. */
function solutionText(game: Game): string {
  const known = knowledgeOf(game, game.start);
  const { best = [] } = known;
  const standing = isSettled(known)
    ? "the fewest there can be"
    : `and no fewer than ${known.least} will do`;
  const remarks = [
    game.name,
    game.definition,
    textOf(game.start),
    `${counted(best.length, game.start)}, ${standing}`,
  ];
  const comments = remarks
    .flatMap((text) => text?.split(/[\r\n]+/) ?? [])
    .map((line) => `# ${line}`);
  return [...comments, best.join(" "), ""].join("\n");
}

export class Sharing {
  /** The link that is on show. */
  #shared?: string;

  constructor(private readonly store: Store) {
    button("share").onclick = () => void this.#share();
    input("with-moves").onchange = () => this.show();
    button("save-picture").onclick = () => void savePicture(store.game);
    button("save-solution").onclick = () =>
      download(store.game, "txt", new Blob([solutionText(store.game)], { type: "text/plain" }));
  }

  #link(): string {
    const { game } = this.store;
    return new URL(hashOf(game, input("with-moves").checked ? game.moves : []), location.href).href;
  }

  async #share(): Promise<void> {
    input("link").value = this.#shared = this.#link();
    this.show();
    input("link").select();
    try {
      await navigator.clipboard.writeText(this.#shared);
      button("share").textContent = "Link copied";
    } catch {
      // The link is there to copy by hand.
    }
  }

  show(): void {
    const { game } = this.store;
    input("link").hidden = this.#shared !== this.#link();
    if (input("link").hidden) button("share").textContent = "Share a link";
    button("save-solution").disabled = !knowledgeOf(game, game.start).best?.length;
  }
}
