// What a release stored or shared still opens.

import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { init, solve, type Puzzle } from "fewest";
import { test } from "./support";

const lines = (name: string) =>
  readFileSync(new URL(`../../tests/released/${name}`, import.meta.url), "utf8")
    .split("\n")
    .filter((line) => line && !line.startsWith("#"));

test("a saved puzzle has its optimum", async () => {
  await init();
  for (const line of lines("saved.jsonl")) {
    const { puzzle, length } = JSON.parse(line) as { puzzle: Puzzle; length: number };
    expect(solve(puzzle)).toMatchObject({ status: "solved", length });
  }
});

for (const [at, line] of lines("links.txt").entries()) {
  test(`link ${at + 1} opens its puzzle`, async ({ page }) => {
    const [moves, link = ""] = line.split(" ");
    await page.goto(`/${link}`);
    await expect(page.locator("#remaining")).toHaveText(`${moves} moves to go`);
    const name = new URLSearchParams(link.slice(1)).get("name");
    await expect(page.locator("#name")).toHaveText(name ?? "");
  });
}
