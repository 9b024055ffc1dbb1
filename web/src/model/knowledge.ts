// Bounds and best solutions by position. Nothing that was learnt is ever made worse.

import type { Puzzle } from "fewest";
import { after, isFreeWalk, keyOf, moveBetween } from "../rules";
import type { Game, Knowledge } from "./types";

const MOST_POSITIONS = 100;

export const isSettled = ({ least, best, isUnsolvable }: Knowledge): boolean =>
  isUnsolvable === true || best?.length === least;

export function knowledgeOf(game: Game, position: Puzzle): Knowledge {
  if (position.isSolved) return { least: 0, best: [] };
  const key = keyOf(position);
  return game.known.find(([other]) => other === key)?.[1] ?? { least: 1 };
}

export function learn(game: Game, position: Puzzle, news: Partial<Knowledge>): void {
  const [old, key] = [knowledgeOf(game, position), keyOf(position)];
  const isNoLonger = news.best && news.best.length <= (old.best?.length ?? Infinity);
  const both = {
    ...old,
    ...news,
    least: Math.max(old.least, news.least ?? 0),
    best: isNoLonger ? news.best : old.best,
  };
  const others = game.known.filter(([other]) => other !== key);
  const oldest = others.findIndex(([other]) => other !== keyOf(game.start));
  if (others.length >= MOST_POSITIONS) others.splice(oldest, 1);
  game.known = [...others, [key, both]];
}

/** The best solution of one position, made to begin at another that is a move like `move` away. */
function rerouted(
  [first, ...rest]: readonly string[],
  from: Puzzle,
  to: Puzzle,
  move: string,
): string[] | undefined {
  const next = first === undefined ? from : after(from, first);
  if (keyOf(next) === keyOf(to)) return rest;
  const onward = moveBetween(to, next, move);
  if (onward) return [onward.text, ...rest];
  const back = moveBetween(to, from, move);
  return back && first !== undefined ? [back.text, first, ...rest] : undefined;
}

/** If one move leads from `from` to `to`, it gains one at most, and cannot make a solution possible. */
export function carry(game: Game, from: Puzzle, to: Puzzle, move: string): void {
  const { least, best: own, isUnsolvable, hasRested, notes } = knowledgeOf(game, from);
  const best = own && rerouted(own, from, to, move);
  const isLonger = (best?.length ?? 0) >= (knowledgeOf(game, to).best?.length ?? Infinity);
  learn(game, to, {
    least: isFreeWalk(from, to) ? least : least - 1,
    ...(!isLonger && { best }),
    ...(isUnsolvable && { isUnsolvable, notes }),
    ...(hasRested && best && { hasRested }),
  });
}
