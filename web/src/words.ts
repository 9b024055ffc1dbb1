// What the page says of moves and faults.

import type { Move } from "fewest";

export const counted = (count: number): string => `${count} ${count === 1 ? "move" : "moves"}`;

/** Such as "Move G down 2, then right 1." */
export function describe({ text, piece, path }: Move): string {
  if (!path) return `Pull toward ${text}.`;
  const runs = path.join(" ").match(/(\w+)(?: \1)*/g) ?? [];
  const legs = runs.map((run) => run.split(" ")).map((run) => `${run[0]} ${run.length}`);
  return `Move ${piece} ${legs.join(", then ")}.`;
}

/** A fault or a note as a sentence, less any advice about options, which the page does not have. */
export function explain(error: unknown): string {
  const message = error instanceof Error ? error.message : String(error);
  const plain = message
    .replace(/ \([^()]* the option [^()]*\)$|(, or|:) give the option \w+$/, "")
    .replace(/the option (\w+)="?([^"]*)"?$/, "the $1 $2");
  return `${plain.charAt(0).toUpperCase()}${plain.slice(1)}.`;
}
