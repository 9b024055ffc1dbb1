import type { Direction, Move } from "fewest";

/** In cells, rightward and downward. */
export type Offset = readonly [x: number, y: number];

export const STEPS: Record<Direction, Offset> = {
  up: [0, -1],
  down: [0, 1],
  left: [-1, 0],
  right: [1, 0],
};

export const ARROW_KEYS: Partial<Record<string, Direction>> = {
  ArrowUp: "up",
  ArrowDown: "down",
  ArrowLeft: "left",
  ArrowRight: "right",
};

export const plus = (a: Offset, b: Offset, times = 1): Offset => [
  a[0] + b[0] * times,
  a[1] + b[1] * times,
];

/** How far along a path each of its cells is, from its start on. */
export function trail(path: readonly Direction[] = []): Offset[] {
  let at: Offset = [0, 0];
  return [at, ...path.map((direction) => (at = plus(at, STEPS[direction])))];
}

export const end = (path?: readonly Direction[]): Offset => trail(path).at(-1) ?? [0, 0];

/** A step along each axis toward an offset, with how far there is to go. The longer is first. */
export function stepsToward([x, y]: Offset): [step: Offset, distance: number][] {
  const steps: [Offset, number][] = [
    [[Math.sign(x), 0], Math.abs(x)],
    [[0, Math.sign(y)], Math.abs(y)],
  ];
  return steps.sort((a, b) => b[1] - a[1]);
}

/** The shortest move that goes straight one way. That is one cell, unless the piece glides or leaves. */
export function straight(moves: readonly Move[], step: Offset): Move | undefined {
  const goes = ({ path = [] }: Move): boolean =>
    path.every((direction) => String(STEPS[direction]) === String(step));
  return moves.filter(goes).sort((a, b) => (a.path?.length ?? 0) - (b.path?.length ?? 0))[0];
}
