// Moves, undoing and restarting. What is known of one position is carried to the next.

import type { Move, Puzzle } from "fewest";
import { after, isFreeWalk, isOneWay, keyOf, moveBetween, movesLike } from "../rules";
import { carry, knowledgeOf, learn } from "./knowledge";
import type { Game, Level } from "./types";

const MOST_SET_ASIDE = 20;

export const newGame = (level: Level): Game => ({ ...level, moves: [], setAside: [], known: [] });

/** After so many of the moves, by default all. */
export const positionOf = ({ start, moves }: Game, count = moves.length): Puzzle =>
  moves.slice(0, count).reduce(after, start);

/** Whether the last of the moves is a walk that no push has ended yet. */
const isWalking = (game: Game): boolean =>
  game.moves.length > 0 && isFreeWalk(positionOf(game, game.moves.length - 1), positionOf(game));

export const countMade = (game: Game): number => game.moves.length - Number(isWalking(game));

/** After how many moves the game is first known to have no solution, if a move can cause that. */
export function lostAfter(game: Game): number | undefined {
  const isLost = (position: Puzzle): boolean => knowledgeOf(game, position).isUnsolvable === true;
  if (!isOneWay(game.start) || !isLost(positionOf(game)) || isLost(game.start)) return undefined;
  let position = game.start;
  return 1 + game.moves.findIndex((move) => isLost((position = after(position, move))));
}

/** The last move with a further one: as one move, as both, or as none if a piece is put back. */
function joined(game: Game, next: string): string[] {
  const last = game.moves.at(-1);
  if (last === undefined) return [next];
  if (game.start.family === "sokoban") return isWalking(game) ? [last + next] : [last, next];
  const [before, end] = [positionOf(game, game.moves.length - 1), after(positionOf(game), next)];
  if (keyOf(before) === keyOf(end))
    return ["lanes", "blocks"].includes(end.family) ? [] : [last, next];
  const whole = moveBetween(before, end, last);
  return whole ? [whole.text] : [last, next];
}

/** The moves that go on with the last one, and so add none to the count. */
export function freeMoves(game: Game): Move[] {
  const last = game.moves.at(-1);
  if (last === undefined) return [];
  return movesLike(positionOf(game), last).filter(({ text }) => joined(game, text).length === 1);
}

export const isUndoneBy = (game: Game, move: string): boolean => joined(game, move).length === 0;

export function play(game: Game, move: string): void {
  const from = positionOf(game);
  game.moves = [...game.moves.slice(0, -1), ...joined(game, move)];
  carry(game, from, positionOf(game), move);
}

function takeBack(game: Game): void {
  const from = positionOf(game);
  const move = game.moves.pop();
  if (move === undefined) return;
  const to = positionOf(game);
  if (!isOneWay(to) || isFreeWalk(from, to)) return carry(game, from, to, move);
  // The move may have no way back, so only a solution holds for the position before it.
  const { best } = knowledgeOf(game, from);
  if (best) learn(game, to, { best: [move, ...best] });
}

export const canUndo = (game: Game): boolean => game.moves.length + game.setAside.length > 0;

/** With no move left to take back, it undoes the last restart. */
export function undo(game: Game): void {
  if (game.moves.length > 0) return takeBack(game);
  for (const move of game.setAside.pop() ?? []) play(game, move);
}

export function restart(game: Game): void {
  if (game.moves.length === 0) return;
  game.setAside = [...game.setAside, [...game.moves]].slice(-MOST_SET_ASIDE);
  while (game.moves.length > 0) takeBack(game);
}
