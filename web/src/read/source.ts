// From a text to its levels, and into the model.

import { parse, parseAll, PuzzleError, type ParseOptions } from "fewest";
import { idOf, open } from "../model/games";
import type { Level, Model, Source } from "../model/types";

export const MOST_CHARACTERS = 2 ** 19;
export const TOO_LONG = "this is past the page's limit of 512 KiB";

/** Loopover takes its size from the option, or else from the text's rows or its count of cells. */
function forTheLibrary({ text, options }: Source): ParseOptions {
  if (options.definition !== "loopover") return options;
  const rows = text.trim().split(/\s*[\n/]\s*/);
  const cells = (row = ""): number => (/[\s,]/.test(row) ? row.split(/[\s,]+/) : [...row]).length;
  const side = Math.round(Math.sqrt(cells(rows[0])));
  const size = options.size ?? (rows.length > 1 ? [rows.length, cells(rows[0])] : side);
  return { definition: `loopover:${(typeof size === "number" ? [size, size] : size).join("x")}` };
}

const keyOf = ({ text, options }: Source): string => JSON.stringify(options) + text;

let last: { key: string; levels: Level[] } | undefined;

/** It throws if any cannot be read. */
export function levelsOf(source: Source): Level[] {
  const key = keyOf(source);
  if (last?.key === key) return last.levels;
  if (source.text.length > MOST_CHARACTERS) throw new PuzzleError("argument", TOO_LONG);
  const options = forTheLibrary(source);
  const puzzles = source.text.trim() ? parseAll(source.text, options) : [parse("", options)];
  const levels = puzzles.map((start) => ({
    start,
    name: start.name,
    definition: options.definition,
  }));
  if (levels.length > 1) last = { key, levels };
  return levels;
}

/** Opens a text's level, or its pack at this level or else the first that is not solved. */
export function openSource(model: Model, source: Source, index?: number): void {
  const levels = levelsOf(source);
  const level =
    levels[index ?? -1] ?? levels.find((own) => !model.solved.includes(idOf(own))) ?? levels[0];
  if (!level) return;
  const { text, options } = structuredClone(source);
  if (levels.length > 1) {
    const isSame = model.pack && keyOf(model.pack) === keyOf(source);
    if (!isSame) model.pack = { text, options, lengths: [] };
    open(model, level);
  } else open(model, { ...level, source: { text, options } });
}
