// Joins the three views and the page's address.

import { init, parse, type Puzzle } from "fewest";
import { box, button, input, select } from "./dom";
import { DrawView } from "./draw/view";
import { familyLike, order, SAMPLES, type Difficulty, type Family } from "./levels";
import { linked, linkTo, type Named } from "./link";
import { listenToPasting } from "./paste";
import { PlayView } from "./play/view";
import { explain } from "./words";

const VIEWS = ["play", "draw", "paste"] as const;

function show(wanted: (typeof VIEWS)[number]): void {
  for (const view of VIEWS) {
    box(view).hidden = view !== wanted;
    button(`to-${view}`).ariaPressed = String(view === wanted);
  }
}

function fromAddress(): Named {
  box("trouble").textContent = "";
  try {
    const named = linked();
    if (named) return named;
  } catch (error) {
    box("trouble").textContent = `This link could not be opened. ${explain(error)}`;
  }
  return { puzzle: parse(SAMPLES.lanes) };
}

function start(): void {
  let current = fromAddress();
  let sketched: Puzzle | undefined;
  const play = new PlayView(current);
  const settle = (): void => {
    select("family").value = familyLike(current.puzzle);
    input("link").hidden = true;
    button("share").textContent = "Share a link";
    show("play");
  };
  const open = (named: Named): void => {
    play.open((current = named));
    settle();
  };
  const adopt = (puzzle: Puzzle): void => {
    box("trouble").textContent = "";
    open({ puzzle, name: puzzle.name });
    history.pushState(null, "", linkTo(current));
  };
  const draw = new DrawView(adopt);
  listenToPasting(adopt);
  settle();

  for (const view of VIEWS) {
    button(`to-${view}`).addEventListener("click", () => {
      play.takeOver();
      show(view);
    });
  }
  button("to-draw").addEventListener("click", () => {
    // A look at another view must not lose a drawing.
    if (sketched !== play.position) draw.open((sketched = play.position));
  });
  button("new").onclick = async () => {
    const puzzle = await play.generate(
      order(select("family").value as Family, select("difficulty").value as Difficulty),
    );
    if (puzzle) adopt(puzzle);
  };
  button("share").onclick = async () => {
    const link = input("link");
    link.value = linkTo(current);
    link.hidden = false;
    link.select();
    try {
      await navigator.clipboard.writeText(link.value);
      button("share").textContent = "Link copied";
    } catch {
      // The link is there to copy by hand.
    }
  };
  addEventListener("hashchange", () => open(fromAddress()));
  addEventListener("keydown", (event) => {
    const isChoosing = event.target instanceof HTMLSelectElement;
    if (!box("play").hidden && !isChoosing && play.press(event)) event.preventDefault();
  });
}

init()
  .finally(() => (document.body.inert = false))
  .then(start, (error: unknown) => {
    box("trouble").textContent = `The solver could not be loaded. ${explain(error)}`;
  });
