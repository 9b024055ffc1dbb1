// What each choice of puzzle and difficulty asks of the generator.

import { parse, type GenerateOptions, type Puzzle, type Span } from "fewest";

export type Family = "lanes" | "blocks" | "rotation";
export type Difficulty = "easy" | "medium" | "hard" | "expert";

/** The family whose levels and drawings are most like a puzzle. */
export const familyLike = ({ family }: Puzzle): Family =>
  family === "permutation" ? "lanes" : family === "tiles" ? "blocks" : family;

export const SAMPLES: Record<Family, string> = {
  lanes: "BCCC../B..DEF/AAGDEF/..GHHF/..I.../JJI...",
  blocks: "BAACBAACDFFEDGHEI@@J",
  rotation: "1 1 1 1 3 2 3 2 3 1 3 2 2 3 1 2 2 2 3 1 2 1 3 3",
};

const LENGTHS: Record<Family, Record<Difficulty, Span>> = {
  lanes: { easy: [5, 8], medium: [11, 16], hard: [20, 28], expert: [32, 60] },
  blocks: { easy: [8, 15], medium: [20, 35], hard: [45, 65], expert: [75, 130] },
  rotation: { easy: [2, 3], medium: [4, 6], hard: [7, 8], expert: [9, 10] },
};

export function order(family: Family, difficulty: Difficulty): GenerateOptions {
  const like = family === "lanes" ? undefined : parse(SAMPLES[family]);
  return { like, length: LENGTHS[family][difficulty], seed: Math.floor(Math.random() * 2 ** 32) };
}
