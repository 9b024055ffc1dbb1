import { expect } from "@playwright/test";
import {
  drag,
  EASY,
  ENDLESS,
  KLOTSKI,
  middle,
  open,
  piece,
  press,
  ROTATION,
  test,
} from "./support";

for (const [family, text] of [
  ["lanes", "..B.C./..B.C./AAB.../....../.DDD../......"],
  ["blocks", '{"start": "AB./CB./...", "goal": ".../.../..A"}'],
  ["tiles", "0 1 3/4 2 5/7 8 6"],
  ["rotation", ROTATION],
]) {
  test(`hints play ${family} to the end in the fewest moves`, async ({ page }) => {
    await open(page, text);
    await expect(page.locator("#remaining")).toHaveText(/to go/);
    for (let left = parseInt(await page.locator("#remaining").innerText()); left > 0; left--) {
      await expect(page.locator("#remaining")).toHaveText(new RegExp(`^${left} moves? to go`));
      await press(page, "Hint");
      await expect(page.locator("#advice")).toHaveText(/^(Move|Pull) /);
      await expect(page.locator(".hinted")).toHaveCount(1);
      await press(page, "Do it");
    }
    await expect(page.locator("#remaining")).toHaveText("Solved!");
    await expect(page.locator("#advice")).toHaveText("That is the fewest there can be.");
  });
}

test("a drag stops at another piece, and undo goes back", async ({ page }) => {
  await open(page, EASY);
  await drag(page, piece(page, "A"), [2.5, 0]);
  await expect(page.locator("#made")).toHaveText("0 moves made");
  await drag(page, piece(page, "B"), [0.4, 2.8]);
  await expect(page.locator("#remaining")).toHaveText("1 move to go");
  await drag(page, piece(page, "A"), [2.3, 0]);
  await expect(page.locator("#remaining")).toHaveText("Solved!");
  await press(page, "Undo");
  await expect(page.locator("#made")).toHaveText("1 move made");
  await press(page, "Restart");
  await expect(page.locator("#remaining")).toHaveText("2 moves to go");
});

test("a block is dragged round a corner in one move", async ({ page }) => {
  await open(page, '{"start": "A../##./...", "goal": ".../.../A.."}');
  await drag(page, piece(page, "A"), [2.3, 0], [2.3, 2.3], [0, 2.3]);
  await expect(page.locator("#remaining")).toHaveText("Solved!");
  await expect(page.locator("#made")).toHaveText("1 move made");
});

test("the keyboard plays, and steps of one piece are one move", async ({ page }) => {
  await open(page, EASY);
  await expect(piece(page, "B")).toBeVisible();
  await press(page, "Share a link");
  for (const key of ["b", "ArrowDown", "ArrowUp"]) await page.keyboard.press(key);
  await expect(page.locator("#made")).toHaveText("0 moves made");
  for (const key of ["ArrowDown", "ArrowDown", "a", "ArrowRight", "ArrowRight"])
    await page.keyboard.press(key);
  await expect(page.locator("#remaining")).toHaveText("Solved!");
  await expect(page.locator("#made")).toHaveText("2 moves made");
  await page.keyboard.press("Backspace");
  await expect(page.locator("#remaining")).toHaveText("1 move to go");
});

test("a line of the Rotation Game is swiped, pressed or typed", async ({ page }) => {
  await open(page, ROTATION);
  await drag(page, page.locator('[data-cell="4,0"]'), [1, 0]);
  await expect(page.locator("#remaining")).toHaveText("3 moves to go");
  await press(page, "Pull D");
  for (const key of "hh") await page.keyboard.press(key);
  await expect(page.locator("#remaining")).toHaveText("Solved!");
});

test("the solution is watched to the end", async ({ page }) => {
  await open(page, EASY);
  await press(page, "Watch");
  await expect(page.locator("#remaining")).toHaveText("Solved!");
  await expect(page.locator("#watch")).toHaveText("Watch");
});

test("a long search is cancelled, and the next one runs", async ({ page }) => {
  await open(page, ENDLESS);
  await expect(page.locator("#remaining")).toHaveText(/Searching: at least \d+/);
  const ended = new Promise((resolve) => page.workers()[0].on("close", resolve));
  await press(page, "Cancel");
  await ended;
  await expect(page.locator("#remaining")).toHaveText("Search cancelled");
  await expect(page.locator("#hint")).toBeDisabled();
  await open(page, KLOTSKI);
  await expect(page.locator("#remaining")).toHaveText("81 moves to go");
});

test("a new level has the chosen difficulty", async ({ page }) => {
  await open(page, "AABB/....");
  await expect(page.locator("#remaining")).toHaveText("There is no solution");
  for (const [family, difficulty, least, most] of [
    ["Rush Hour", "Hard", 20, 28],
    ["Klotski", "Easy", 8, 15],
    ["Rotation Game", "Medium", 4, 6],
  ] as const) {
    const before = page.url();
    await page.locator("#family").selectOption(family);
    await page.locator("#difficulty").selectOption(difficulty);
    await press(page, "New level");
    await expect(page).not.toHaveURL(before);
    await expect(page.locator("#remaining")).toHaveText(/to go/);
    const length = parseInt(await page.locator("#remaining").innerText());
    expect(least <= length && length <= most, `${family}: ${length}`).toBe(true);
  }
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 320, height: 640 }, hasTouch: true, isMobile: true });

  test("a finger moves a piece, and no view is wider than the screen", async ({ page }) => {
    await open(page, EASY);
    const { x, y, side } = await middle(piece(page, "B"));
    const screen = await page.context().newCDPSession(page);
    for (const [type, cells] of [
      ["touchStart", 0],
      ["touchMove", 1],
      ["touchMove", 2.3],
    ] as const) {
      await screen.send("Input.dispatchTouchEvent", {
        type,
        touchPoints: [{ x, y: y + cells * side }],
      });
    }
    await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await expect(page.locator("#remaining")).toHaveText("1 move to go");
    for (const view of ["Draw", "Paste", "Play"]) {
      await press(page, view);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(320);
    }
  });
});
