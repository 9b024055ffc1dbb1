// Turns drags and taps into moves. What is legal comes from the library.

import type { Move, Puzzle, SokobanPuzzle } from "fewest";
import { end, plus, stepsToward, straight, type Offset } from "../geometry";
import { after, legalMoves, legalSteps } from "../rules";
import { isPush } from "../words";
import type { Stage } from "./stage";

export interface Player {
  readonly position: Puzzle;
  readonly isOver: boolean;
  legal(): Move[];
  /** The player is about to move, so nothing else should. */
  takeOver(): void;
  play(move: Move, isAnimated: boolean): void;
}

/** What a pointer does from when it goes down. It moves by so many cells in all. */
interface Gesture {
  follow(travel: Offset): void;
  finish(isMeant: boolean): void;
}

/** The moves that take a piece to each place. In steps or slides, that may be several. */
function routes(player: Player, piece?: string): Map<string, Move[]> {
  const { position } = player;
  const found = new Map<string, Move[]>([["0,0", []]]);
  for (const route of found.values()) {
    if (route.length > 0 && (position.metric === "moves" || position.family === "tiles")) break;
    const there = route.reduce((from, { text }) => after(from, text), position);
    for (const move of route.length > 0 ? legalMoves(there) : player.legal()) {
      const longer = [...route, move];
      const place = String(end(longer.flatMap(({ path = [] }) => path)));
      if (move.piece === piece && !found.has(place)) found.set(place, longer);
    }
  }
  return found;
}

/** The piece walks from cell to cell after the pointer, so it never jumps another. */
function drag(stage: Stage, part: SVGGElement, player: Player): Gesture {
  const places = routes(player, part.dataset.piece);
  const isOpen = (offset: Offset): boolean => places.has(String(offset));
  let at: Offset = [0, 0];
  let isTap = player.position.family === "tiles";
  const openStep = (travel: Offset, least: number): [Offset, number] | undefined =>
    stepsToward(plus(travel, at, -1)).find(
      ([step, distance]) => distance > least && isOpen(plus(at, step)),
    );
  let pointer: Offset = [0, 0];
  /** A piece that is pulled on, to where it cannot stop, glides or leaves if it can. */
  const onward = (moves: Move[]): Move[] => {
    const [step, distance] = stepsToward(plus(pointer, at, -1))[0] ?? [at, 0];
    if (!("kinds" in player.position) || distance <= 0.5) return moves;
    const there = moves.reduce<Puzzle>((from, { text }) => after(from, text), player.position);
    const own = legalMoves(there).filter(({ piece }) => piece === part.dataset.piece);
    const last = straight(own, step);
    return last ? [...moves, last] : moves;
  };
  return {
    follow(travel) {
      pointer = travel;
      isTap &&= Math.hypot(...travel) < 0.2;
      for (let next; (next = openStep(travel, 0.5));) at = plus(at, next[0]);
      const [step, distance] = openStep(travel, 0) ?? [at, 0];
      stage.displace(part, plus(at, step, distance));
    },
    finish(isMeant) {
      const moves = isTap ? ([...places.values()][1] ?? []) : onward(places.get(String(at)) ?? []);
      if (moves.length > 0 && isMeant) moves.forEach((move) => player.play(move, isTap));
      else stage.displace(part, [0, 0]);
    },
  };
}

/** The fewest steps that take the player so far. Only a single step may be a push. */
function stepsTo(start: Puzzle, goal: Offset): Move[] {
  const found = new Map<string, [Move[], Puzzle]>([["0,0", [[], start]]]);
  for (const [route, there] of found.values()) {
    for (const step of legalSteps(there)) {
      const longer = [...route, step];
      const place = String(end(longer.flatMap(({ path = [] }) => path)));
      if (found.has(place) || (isPush(step.text) && route.length > 0)) continue;
      if (place === String(goal)) return longer;
      if (!isPush(step.text)) found.set(place, [longer, after(there, step.text)]);
    }
  }
  return [];
}

/** In Sokoban the player goes to the cell where the pointer is lifted. */
function walk(stage: Stage, from: SokobanPuzzle, down: Offset, player: Player): Gesture {
  let pointer = down;
  return {
    follow: (travel) => (pointer = plus(down, travel)),
    finish(isMeant) {
      if (!isMeant || player.isOver) return;
      const [row, column] = from.player;
      const steps = stepsTo(from, [Math.floor(pointer[0]) - column, Math.floor(pointer[1]) - row]);
      if (steps.length === 0) return;
      const text = steps.map(({ text }) => text).join("");
      for (const move of from.metric === "steps" ? steps : [{ text }]) player.play(move, false);
      stage.animate({ text, path: steps.flatMap(({ path = [] }) => path) });
    },
  };
}

function swipe(stage: Stage, cell: SVGGElement, player: Player): Gesture {
  let name: string | undefined;
  return {
    follow(travel) {
      const [step, distance] = stepsToward(travel)[0] ?? [travel, 0];
      name = distance > 0.4 ? stage.pullFrom(cell, step) : undefined;
    },
    finish(isMeant) {
      if (isMeant) pull(name, player);
    },
  };
}

function pull(name: string | undefined, player: Player): void {
  if (name !== undefined) player.play({ text: name }, true);
}

export const partAt = ({ target }: Event): SVGGElement | null =>
  target instanceof Element
    ? target.closest<SVGGElement>("[data-piece], [data-cell], [data-move]")
    : null;

export function listenToPointers(stage: Stage, player: Player): void {
  let held: { gesture: Gesture; part: SVGGElement; down: PointerEvent } | undefined;
  // A finger anywhere else scrolls the page.
  const isHandle = (part: SVGGElement | null): boolean =>
    part !== null && (part.dataset.piece !== undefined || stage.hasArrows());
  const hold = (event: TouchEvent): void => {
    if (event.touches.length === 1 && isHandle(partAt(event))) event.preventDefault();
  };
  stage.root.addEventListener("touchstart", hold, { passive: false });
  stage.root.onpointerdown = (down) => {
    const { position } = player;
    const part = position.family === "sokoban" ? stage.part("@") : partAt(down);
    if (!part || !down.isPrimary || down.button !== 0) return;
    player.takeOver();
    if (part.dataset.move) return pull(part.dataset.move, player);
    const gesture =
      position.family === "sokoban"
        ? walk(stage, position, stage.placeOf([down.clientX, down.clientY]), player)
        : (part.dataset.cell ? swipe : drag)(stage, part, player);
    held = { gesture, part, down };
    stage.root.setPointerCapture(down.pointerId);
  };
  stage.root.onpointermove = ({ pointerId, clientX, clientY }) => {
    if (pointerId !== held?.down.pointerId) return;
    held.gesture.follow(stage.inCells([clientX - held.down.clientX, clientY - held.down.clientY]));
  };
  stage.root.onpointerup = stage.root.onpointercancel = ({ pointerId, type }) => {
    if (pointerId !== held?.down.pointerId) return;
    // If the picture was replaced meanwhile, the gesture belongs to another position.
    held.gesture.finish(type === "pointerup" && held.part.isConnected);
    held = undefined;
  };
}
