// Joins the model, its views and the page's address.

import { Address } from "./address";
import { box, button, say } from "./dom";
import { follow } from "./draw/drawing";
import { DrawView } from "./draw/view";
import { Store } from "./model/store";
import type { Model, View } from "./model/types";
import { listenToOrders } from "./orders";
import { PlayView } from "./play/view";
import { PasteView } from "./read/view";
import { canPlay, hasLoaded, loading } from "./rules";
import { Searcher } from "./search/searcher";

const VIEWS: View[] = ["play", "draw", "paste"];

const store = new Store();
const address = new Address(store);
let hasFailed = false;

function visit(model: Model, view: View): void {
  model.view = view;
  if (view === "draw" && hasLoaded()) follow(model);
}

function show(): void {
  const { view } = store.model;
  const trouble = view === "play" ? address.trouble : undefined;
  const isWaiting = {
    play: trouble === "" || !canPlay(store.game.start),
    draw: !hasLoaded(),
    paste: false,
  }[view];
  for (const own of VIEWS) {
    box(own).hidden = own !== view || isWaiting || trouble !== undefined;
    button(`to-${own}`).ariaPressed = String(own === view);
  }
  box("waiting").hidden = !isWaiting || hasFailed;
  say(
    "trouble",
    hasFailed ? "The solver could not be loaded. Reload the page to try again." : (trouble ?? ""),
  );
  button("dismiss").hidden = !trouble;
  box("unkept").hidden = store.isKept;
}

store.subscribe(show);
new PlayView(store, new Searcher(store));
new DrawView(store);
new PasteView(store);
listenToOrders(store);
for (const view of VIEWS)
  button(`to-${view}`).onclick = () => store.update((model) => visit(model, view));
button("dismiss").onclick = () => address.dismiss();
// A control that is disabled or hidden would drop the focus to the top of the page.
store.subscribe(() => {
  const focused = document.activeElement;
  if (focused instanceof HTMLButtonElement && (focused.disabled || !focused.offsetParent))
    document
      .querySelector<HTMLElement>("main:not([hidden]) .panel")
      ?.focus({ preventScroll: true });
});
store.show();

loading.then(
  () => {
    store.update((model) => visit(model, model.view));
    // Without it the page still works, but not offline.
    if (import.meta.env.PROD)
      navigator.serviceWorker?.register("service-worker.js").catch(() => {});
  },
  () => {
    hasFailed = true;
    store.show();
  },
);
