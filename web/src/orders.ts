// The controls that ask for a new level, and say what became of it.

import { box, button, say, select } from "./dom";
import type { Store } from "./model/store";
import type { Difficulty, Family } from "./model/types";
import { Maker } from "./search/maker";

export function listenToOrders(store: Store): void {
  const maker = new Maker(store);
  select("family").onchange = select("difficulty").onchange = () => {
    const [family, difficulty] = [
      select("family").value as Family,
      select("difficulty").value as Difficulty,
    ];
    store.update((model) => (model.order = { family, difficulty }));
  };
  button("new").onclick = () => void maker.make(store.model.order);
  button("coming-action").onclick = () => {
    const { coming } = store.model;
    if (!coming) maker.outcome = undefined;
    else if ("order" in coming) maker.cancel();
    else maker.accept();
    store.show();
  };
  store.subscribe(() => {
    const { order, coming } = store.model;
    select("family").value = order.family;
    select("difficulty").value = order.difficulty;
    const [status, action] = !coming
      ? [maker.outcome ?? "", "Close"]
      : "order" in coming
        ? ["Making a level…", "Cancel the level"]
        : ["Your new level is ready.", "Play it"];
    box("coming").hidden = status === "";
    say("coming-status", status);
    say("coming-action", action);
  });
}
