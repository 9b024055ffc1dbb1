import { expect, type Page } from "@playwright/test";
import { drag, KLOTSKI, open, press, ROTATION, test } from "./support";

const cell = (page: Page, row: number, column: number) =>
  page.getByRole("button", { name: `Row ${row}, column ${column}:` });

async function blankBoard(page: Page, rules: string) {
  await page.goto("/");
  await press(page, "Draw");
  await page.locator("#rules").selectOption(rules);
  await press(page, "Clear");
}

async function paste(page: Page, text: string) {
  await press(page, "Paste");
  await page.getByLabel("Puzzle text").fill(text);
  await press(page, "Play this text");
}

test("a board is drawn and solved", async ({ page }) => {
  await blankBoard(page, "Rush Hour");
  await drag(page, cell(page, 3, 1), [1, 0]);
  await drag(page, cell(page, 1, 3), [0, 2]);
  await drag(page, cell(page, 5, 2), [2, 0]);
  await page.getByLabel("Wall", { exact: true }).check();
  await cell(page, 6, 6).click();
  await expect(cell(page, 6, 6)).toHaveAccessibleName(/wall/);
  await press(page, "Play this board");
  await expect(page.locator("#remaining")).toHaveText("3 moves to go");
  await press(page, "Watch");
  await expect(page.locator("#remaining")).toHaveText("Solved!");
});

test("blocks are drawn with their goal", async ({ page }) => {
  await blankBoard(page, "Blocks");
  await drag(page, cell(page, 1, 1), [0, 1], [1, 1]);
  await drag(page, cell(page, 5, 4));
  await page.getByLabel("Goal").check();
  await cell(page, 5, 4).click();
  await press(page, "Play this board");
  await expect(page.locator("#remaining")).toHaveText("2 moves to go");
});

test("the Rotation Game is drawn by keys and presses", async ({ page }) => {
  await blankBoard(page, "Rotation Game");
  await cell(page, 3, 3).click();
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("3");
  await expect(cell(page, 3, 4)).toHaveAccessibleName(/: 3/);
  await press(page, "Play this board");
  await expect(page.locator("#remaining")).toHaveText("2 moves to go");
});

test("a drawing keeps its rules, and a change to it is undone", async ({ page }) => {
  await open(page, '{"start": ["....", "....", "..AA"], "finish": "out"}');
  await press(page, "Draw");
  await page.getByLabel("Rows").fill("2");
  await page.getByLabel("Rows").blur();
  await press(page, "Clear");
  await press(page, "Undo");
  await press(page, "Undo");
  await expect(page.locator("#undraw")).toBeDisabled();
  await press(page, "Play this board");
  await expect(page.locator("#remaining")).toHaveText("1 move to go");
});

test("a drawn fault shows at its cell", async ({ page }) => {
  await blankBoard(page, "Rush Hour");
  await drag(page, cell(page, 3, 1), [1, 0]);
  await drag(page, cell(page, 5, 4), [1, 0], [1, 1]);
  await expect(page.locator('[aria-invalid="true"]')).toHaveAccessibleName("Row 6, column 5: B");
  await expect(page.locator("#flaw")).toHaveText(
    "Piece B is bent or square, but pieces in lanes are straight.",
  );
  await expect(page.locator("#drawn")).toBeDisabled();
  await cell(page, 6, 5).press("Delete");
  await expect(page.locator("#drawn")).toBeEnabled();
});

test("a pasted fault shows at its cell", async ({ page }) => {
  await page.goto("/");
  await paste(page, "..B.\nAAB.\n.?..\n....");
  await expect(page.locator("#misread")).toContainText("Line 3, column 2");
  await expect(page.locator("#misread mark")).toHaveText("?");
});

for (const [text, remaining] of [
  [`Red Donkey:\n${KLOTSKI}`, 81],
  [`Red Donkey:\n${ROTATION}`, 4],
] as const) {
  test(`a shared link opens the same ${remaining}-move puzzle`, async ({ page, context }) => {
    await page.goto("/");
    await paste(page, text);
    await press(page, "Share a link");
    const other = await context.newPage();
    await other.goto(await page.getByLabel("Link").inputValue());
    await expect(other.locator("#remaining")).toHaveText(`${remaining} moves to go`);
    await expect(other.locator("#name")).toHaveText("Red Donkey");
  });
}

test("nothing can be pressed in vain while the solver loads", async ({ page }) => {
  await page.route("**/*.wasm", async (route) => {
    await new Promise((resolve) => setTimeout(resolve, 500));
    await route.continue();
  });
  await page.goto("/");
  await paste(page, KLOTSKI);
  await expect(page.locator("#remaining")).toHaveText("81 moves to go");
});

test("a link of the first version opens", async ({ page }) => {
  await page.goto(
    "/#v=1&puzzle=%7B%22format%22%3A1%2C%22rules%22%3A%22lanes%22%2C%22target%22%3A%22A%22%2C%22exit%22%3A%22right%22%2C%22start%22%3A%5B%22..B%22%2C%22AAB%22%2C%22...%22%2C%22...%22%5D%7D&name=First+one",
  );
  await expect(page.locator("#remaining")).toHaveText("2 moves to go");
  await expect(page.locator("#name")).toHaveText("First one");
});

test("a bad link says so, and the page still works", async ({ page }) => {
  for (const [link, cause] of [
    ["v=2&puzzle=AA./.../...", /later version/],
    ["puzzle=%ff%", /could not be opened/],
  ] as const) {
    await page.goto(`/#${link}`);
    await expect(page.getByRole("alert")).toHaveText(cause);
    await expect(page.locator("#remaining")).toHaveText(/to go/);
  }
});

test("markup in a name or a label stays text", async ({ page }) => {
  const name = '<img src=x onerror="alert(1)"></text><script>alert(2)</script>';
  await open(page, JSON.stringify({ name, start: ["..<.", "&&<.", "....", '""..'], target: "&" }));
  await expect(page.locator("#name")).toHaveText(name);
  await expect(page.locator("#stage text")).toHaveText(["<", "&", '"']);
  await press(page, "Hint");
  await expect(page.locator("#advice")).toHaveText("Move < down 2.");
  await press(page, "Draw");
  await expect(cell(page, 1, 3)).toHaveText("<");
  await paste(page, JSON.stringify({ start: ["<img/src=x> .", ". ."] }));
  await expect(page.locator("#misread")).toContainText("`<img/src=x>`");
  await expect(page.locator("body img, body script")).toHaveCount(0);
});

test("what was guessed in a pasted text is shown", async ({ page }) => {
  await page.goto("/");
  await paste(page, "AABB/AACD/..CD/EFFG/EHHI");
  await expect(page.locator("#notes li")).toHaveText([/^Took Klotski's goal/, /rests on a guess/]);
});

test("one label on two pieces is marked in both", async ({ page }) => {
  await page.goto("/");
  await paste(page, "BB..\nAA..\n....\n..BB");
  await expect(page.locator("#misread mark")).toHaveText(["B", "B"]);
});
