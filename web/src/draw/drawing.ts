// The drawing in the model: where it comes from, and its undoing.

import { sample } from "../levels";
import { idOf } from "../model/games";
import type { Drawing, Model, Sketch } from "../model/types";
import { TOOLS } from "./brushes";
import { sketchOf } from "./sketch";

const MOST_EARLIER = 50;

export function remember(drawing: Drawing): void {
  drawing.standing = "unplayed";
  if (drawing.sketch)
    drawing.earlier = [...drawing.earlier, structuredClone(drawing.sketch)].slice(-MOST_EARLIER);
}

function show(drawing: Drawing, sketch?: Sketch): void {
  drawing.sketch = sketch ?? drawing.sketch;
  const tools = Object.keys(TOOLS[drawing.sketch?.family ?? "lanes"] ?? {});
  if (!tools.includes(drawing.tool)) drawing.tool = tools[1] ?? "";
}

export function replace(drawing: Drawing, sketch?: Sketch): void {
  remember(drawing);
  show(drawing, sketch);
}

export function undo(drawing: Drawing): void {
  drawing.standing = "unplayed";
  show(drawing, drawing.earlier.pop());
}

/** Takes up the start of the level that is being played, unless the drawing is of that already. */
export function follow({ drawing, games: [game] }: Model): void {
  if (drawing.level === idOf(game)) return;
  drawing.level = idOf(game);
  const sketch = sketchOf(game) ?? (drawing.sketch ? undefined : sketchOf(sample("lanes")));
  const standing = drawing.standing === "unplayed" ? "replacing" : undefined;
  if (!sketch) return;
  replace(drawing, sketch);
  drawing.standing = standing;
}
