// What is known of the way on from a position, and how to say it.

import type { Progress, Solution } from "fewest";
import { counted } from "../words";

export type Outlook =
  | Solution
  | { status: "searching"; progress?: Progress }
  | { status: "generating" | "cancelled" }
  | { status: "failed"; reason: string };

/** The moves of the best solution that is known. */
export function route(outlook: Outlook): readonly string[] {
  if (outlook.status === "solved") return outlook.moves;
  return outlook.status === "limit" ? (outlook.best?.moves ?? []) : [];
}

/** What is still known after a move, if that follows the best solution. */
export function after(outlook: Outlook, move: string): Outlook | undefined {
  const [first, ...moves] = route(outlook);
  const rest = { moves, length: moves.length };
  if (first !== move) return undefined;
  if (outlook.status === "solved") return { ...outlook, ...rest };
  if (outlook.status !== "limit") return undefined;
  return { ...outlook, lowerBound: Math.max(outlook.lowerBound - 1, 1), best: rest };
}

const bounds = (least: number, most?: number): string =>
  most === undefined ? `at least ${counted(least)}` : `${least} to ${counted(most)}`;

export function tell(outlook: Outlook): string {
  switch (outlook.status) {
    case "solved":
      return outlook.length === 0 ? "Solved!" : `${counted(outlook.length)} to go`;
    case "unsolvable":
      return "There is no solution";
    case "limit":
      return `Stopped early: ${bounds(outlook.lowerBound, outlook.best?.length)}`;
    case "searching":
      return outlook.progress
        ? `Searching: ${bounds(outlook.progress.lowerBound, outlook.progress.upperBound)}`
        : "Searching…";
    case "generating":
      return "Making a level…";
    case "cancelled":
      return "Search cancelled";
    case "failed":
      return outlook.reason;
  }
}
