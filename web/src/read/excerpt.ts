// Shows where a text is at fault.

import { make } from "../dom";

/** How much is shown on each side of a fault: lines, and characters of a long line. */
const CONTEXT_LINES = 6;
const CONTEXT_CHARACTERS = 36;

interface Place {
  line: number;
  column: number;
}

/** The reader's columns count no invisible character, and an ellipsis as three dots. */
const asRead = (text: string): string =>
  text.replace(/[\uFEFF\u200B\u200E\u200F\u2060]/g, "").replaceAll("…", "...");

/** The text round a fault, with its cell marked, and a related one if that is near. */
export function excerpt(text: string, fault: Place, related?: Place): HTMLElement {
  const from = Math.max(fault.column - 1 - CONTEXT_CHARACTERS, 0);
  const top = Math.max(Math.min(fault.line, related?.line ?? Infinity) - 1 - CONTEXT_LINES, 0);
  const lines = asRead(text)
    .split(/\r\n|\r|\n/)
    .slice(top, fault.line + CONTEXT_LINES);
  const shown = make("pre", { tabIndex: 0 });
  lines.forEach((line, at) => {
    const places = [fault, related].filter((place) => place?.line === top + at + 1);
    const marked = places.map((place) => (place?.column ?? 0) - 1 - from);
    const cells = [...line].slice(from, fault.column + CONTEXT_CHARACTERS);
    if (marked.includes(cells.length)) cells.push(" ");
    if (at > 0) shown.append("\n");
    shown.append(
      ...cells.map((cell, column) => (marked.includes(column) ? make("mark", {}, cell) : cell)),
    );
  });
  return shown;
}
