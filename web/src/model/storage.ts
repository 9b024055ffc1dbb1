// The model in the browser's storage. Each version has its own key, so none overwrites another's.

import { enter } from "./games";
import { hash } from "./hash";
import type { Model } from "./types";

export const KEY = "fewest.v1";

/** A hash, a space and JSON. Whatever the hash does not vouch for is taken for nothing. */
function read(storage: () => Storage): Model | undefined {
  try {
    const stored = storage().getItem(KEY) ?? "";
    const json = stored.slice(stored.indexOf(" ") + 1);
    return stored.startsWith(`${hash(json)} `) ? (JSON.parse(json) as Model) : undefined;
  } catch {
    return undefined;
  }
}

/** All tabs share the games and the pack, and each keeps what it is in the middle of. */
export function load(own = read(() => sessionStorage)): Model | undefined {
  const shared = read(() => localStorage);
  if (!shared || !own) return shared ?? own;
  enter(shared, own.games[0]);
  const { view, drawing, pasted, order, coming } = own;
  return { ...shared, view, drawing, pasted, order, coming };
}

/** Says whether the browser took it. */
export function save(model: Model): boolean {
  const json = JSON.stringify(model);
  const stored = `${hash(json)} ${json}`;
  try {
    localStorage.setItem(KEY, stored);
    sessionStorage.setItem(KEY, stored);
    return true;
  } catch {
    return false;
  }
}
