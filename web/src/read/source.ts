// From a text to its levels, and into the model.

import { parse, parseAll, PuzzleError, type ParseOptions } from "fewest";
import { positionOf, restart } from "../model/game";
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

interface Contents {
  levels: Level[];
  /** Of a pack's levels that were left out. */
  faults: PuzzleError[];
}

let lastPack: { key: string; contents: Contents } | undefined;

/** It throws unless the text is one good level, or has two. A lone one may be half of a bad one. */
export function contentsOf(source: Source): Contents {
  const key = keyOf(source);
  if (lastPack?.key === key) return lastPack.contents;
  if (source.text.length > MOST_CHARACTERS) throw new PuzzleError("argument", TOO_LONG);
  const [options, faults] = [forTheLibrary(source), [] as PuzzleError[]];
  const onError = (fault: PuzzleError): void => void faults.push(fault);
  const puzzles = source.text.trim()
    ? parseAll(source.text, { ...options, onError })
    : [parse("", options)];
  if (faults[0] && puzzles.length < 2) throw faults[0];
  const levels = puzzles.map((start) => {
    return { start, name: start.name, definition: start.saved.permutation?.definition };
  });
  const contents = { levels, faults };
  if (puzzles.length > 1) lastPack = { key, contents };
  return contents;
}

/** Opens a text's level, or its pack at this level or else the first that is not solved. */
export function openSource(model: Model, source: Source, index?: number): void {
  const { levels } = contentsOf(source);
  const level =
    levels[index ?? -1] ?? levels.find((own) => !model.solved.includes(idOf(own))) ?? levels[0];
  if (!level) return;
  const { text, options } = structuredClone(source);
  if (levels.length > 1) {
    const isSame = model.pack && keyOf(model.pack) === keyOf(source);
    if (!isSame) model.pack = { text, options, lengths: [] };
    open(model, level);
  } else {
    open(model, { ...level, source: { text, options } });
    if (positionOf(model.games[0]).isSolved) restart(model.games[0]);
  }
}
