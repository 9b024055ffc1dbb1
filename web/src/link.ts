// A link holds a puzzle after its `#`, so no server sees it. Links that were shared must go on working.

import { parse } from "fewest";
import type { Level } from "./model/types";
import { after, textOf } from "./rules";

const VERSION = "1";
const CONTENT = ["puzzle", "definition", "name", "moves"];
const INCOMPLETE = "This link is incomplete. Ask for it again, and copy all of it.";

/** A count of characters comes first, so that a link which is cut anywhere shows it. */
const size = (fields: URLSearchParams): number =>
  CONTENT.reduce((sum, name) => sum + (fields.get(name)?.length ?? 0), 0);

/** With its `#`. */
export function hashOf({ start, definition, name }: Level, moves: readonly string[] = []): string {
  const given = { puzzle: textOf(start), definition, name, moves: moves.join(" ") };
  const fields = new URLSearchParams();
  for (const [field, value] of Object.entries(given)) if (value) fields.set(field, value);
  return `#v=${VERSION}&n=${size(fields)}&${fields}`;
}

export class IncompleteLink extends Error {
  override message = INCOMPLETE;
}

/** Links of the first release have no count. Their puzzle is whole JSON, or 24 numbers. */
function isCut(hash: string, fields: URLSearchParams): boolean {
  const text = fields.get("puzzle")?.trim() ?? "";
  if (text === "" || /%.?$/.test(hash)) return true;
  if (fields.has("n")) return size(fields) < Number(fields.get("n"));
  if (text.startsWith("{")) return !text.endsWith("}");
  return fields.has("v") && /^[123]( [123]){0,22}$/.test(text);
}

/** Whether an address's `#` is meant to hold a puzzle. */
export const isLink = (hash: string): boolean => /^#(v(=|$)|(.*&)?puzzle=)/.test(hash);

/** It throws if the link cannot be read. */
export function read(hash: string): { level: Level; moves: string[] } {
  const fields = new URLSearchParams(hash.slice(1));
  if ((fields.get("v") || VERSION) !== VERSION)
    throw new Error("it needs a later version of this page");
  if (isCut(hash, fields)) throw new IncompleteLink();
  const options = { definition: fields.get("definition") ?? undefined };
  const source = { text: fields.get("puzzle") ?? "", options };
  const start = parse(source.text, options);
  const definition = start.saved.permutation?.definition;
  const words = fields.get("moves")?.split(" ").filter(Boolean) ?? [];
  // A solution of Sokoban is often one long word, so it is played a step at a time.
  const moves = start.family === "sokoban" ? [...words.join("")] : words;
  moves.reduce(after, start);
  const name = fields.get("name") ?? start.name;
  return { level: { start, name, definition, source: start.notes && source }, moves };
}
