// The view in which a puzzle is typed or pasted.

import { parse, PuzzleError, type Puzzle } from "fewest";
import { box, button, element } from "./dom";
import { explain } from "./words";

/** How much is shown on each side of a fault: lines, and characters of a long line. */
const CONTEXT_LINES = 6;
const CONTEXT_CHARACTERS = 36;

/** The text round a fault, with its cell marked. */
function excerpt(text: string, line: number, column: number): HTMLElement {
  const lines = text.split("\n");
  const own = [...(lines[line - 1] ?? "")];
  const from = Math.max(column - 1 - CONTEXT_CHARACTERS, 0);
  const cut = (other: string): string =>
    [...other].slice(from, column + CONTEXT_CHARACTERS).join("");
  const above = lines.slice(Math.max(line - 1 - CONTEXT_LINES, 0), line - 1).map(cut);
  const below = lines.slice(line, line + CONTEXT_LINES).map(cut);
  const [shown, mark] = [document.createElement("pre"), document.createElement("mark")];
  mark.textContent = own[column - 1] ?? " ";
  shown.append(
    [...above, own.slice(from, column - 1).join("")].join("\n"),
    mark,
    [own.slice(column, column + CONTEXT_CHARACTERS).join(""), ...below].join("\n"),
  );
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
      const { line = 1, column = 1 } = error instanceof PuzzleError ? error : {};
      box("misread").replaceChildren(
        `Line ${line}, column ${column}: ${explain(error)}`,
        excerpt(text.value, line, column),
      );
      return;
    }
    onPlay(puzzle);
  };
}
