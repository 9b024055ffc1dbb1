// The view in which a puzzle is typed or pasted.

import { parse, PuzzleError, type Puzzle } from "fewest";
import { box, button, element } from "./dom";
import { explain } from "./words";

/** How much is shown on each side of a fault: lines, and characters of a long line. */
const CONTEXT_LINES = 6;
const CONTEXT_CHARACTERS = 36;

interface Place {
  line: number;
  column: number;
}

/** The text round a fault, with its cell marked, and a related one if that is near. */
function excerpt(text: string, fault: Place, related?: Place): HTMLElement {
  const from = Math.max(fault.column - 1 - CONTEXT_CHARACTERS, 0);
  const top = Math.max(Math.min(fault.line, related?.line ?? Infinity) - 1 - CONTEXT_LINES, 0);
  const lines = text.split("\n").slice(top, fault.line + CONTEXT_LINES);
  const shown = document.createElement("pre");
  lines.forEach((line, at) => {
    const places = [fault, related].filter((place) => place?.line === top + at + 1);
    const marked = places.map((place) => (place?.column ?? 0) - 1 - from);
    const cells = [...line].slice(from, fault.column + CONTEXT_CHARACTERS);
    if (marked.includes(cells.length)) cells.push(" ");
    const mark = (textContent: string): HTMLElement =>
      Object.assign(document.createElement("mark"), { textContent });
    if (at > 0) shown.append("\n");
    shown.append(...cells.map((cell, column) => (marked.includes(column) ? mark(cell) : cell)));
  });
  return shown;
}

export function listenToPasting(onPlay: (puzzle: Puzzle) => void): void {
  const text = element("text", HTMLTextAreaElement);
  text.oninput = () => box("misread").replaceChildren();
  button("pasted").onclick = () => {
    let puzzle: Puzzle;
    try {
      puzzle = parse(text.value);
    } catch (error) {
      const { line = 1, column = 1, related } = error instanceof PuzzleError ? error : {};
      box("misread").replaceChildren(
        `Line ${line}, column ${column}: ${explain(error)}`,
        excerpt(text.value, { line, column }, related),
      );
      return;
    }
    onPlay(puzzle);
  };
}
