import { readFileSync } from "node:fs";
import { expect, test as base, type Locator, type Page } from "@playwright/test";

export const EASY = "..B./AAB./..../....";
export const KLOTSKI = "BAAC/BAAC/DFFE/DGHE/I..J";
export const ROTATION = "1 1 1 1 1 1 1 1 2 2 2 2 2 2 2 2 3 3 3 3 3 3 3 3";
export const SIXTY = "IBBxooIooLDDJAALooJoKEEMFFKooMGGHHHM";
/** No search of this ends within minutes. */
export const ENDLESS = readFileSync(
  new URL("../../crates/fewest-cli/tests/command/endless.txt", import.meta.url),
  "utf8",
);

/** Fails if the page throws, opens a dialog or asks another host for anything. */
export const test = base.extend({
  page: async ({ page, baseURL }, use) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("dialog", (dialog) => faults.push(dialog.message()));
    page.on(
      "request",
      (request) => request.url().startsWith(`${baseURL}`) || faults.push(request.url()),
    );
    await use(page);
    expect(faults).toEqual([]);
  },
});

export const open = (page: Page, puzzle: string) =>
  page.goto(`/#${new URLSearchParams({ puzzle })}`);
export const press = (page: Page, name: string) =>
  page.getByRole("button", { name, exact: true }).click();
export const piece = (page: Page, label: string) => page.locator(`[data-piece="${label}"]`);

export async function middle(part: Locator) {
  const box = await part.boundingBox();
  if (!box) throw new Error("it is not shown");
  return {
    x: box.x + box.width / 2,
    y: box.y + box.height / 2,
    side: Math.min(box.width, box.height),
  };
}

/** Drags through some offsets, in cells. */
export async function drag(page: Page, part: Locator, ...offsets: [number, number][]) {
  const { x, y, side } = await middle(part);
  await page.mouse.move(x, y);
  await page.mouse.down();
  for (const [right, down] of offsets)
    await page.mouse.move(x + right * side, y + down * side, { steps: 3 });
  await page.mouse.up();
}
