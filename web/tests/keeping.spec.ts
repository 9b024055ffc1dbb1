// Nothing that a player has done is lost.

import { expect, type Page } from "@playwright/test";
import {
  cell,
  EASY,
  keys,
  KLOTSKI,
  made,
  open,
  paste,
  press,
  remaining,
  test,
  UNPROVABLE,
} from "./support";

const follow = (page: Page, moves: number) => keys(page, ...Array<string>(2 * moves).fill("?"));

test("a game outlasts a reload, Back and Forward, and Restart", async ({ page }) => {
  await open(page, EASY);
  await paste(page, KLOTSKI);
  await expect(remaining(page)).toHaveText("81 moves to go");
  await follow(page, 40);
  await page.locator("#difficulty").selectOption("Hard");
  await page.reload();
  await page.goBack();
  await expect(remaining(page)).toHaveText("2 moves to go");
  await page.goForward();
  await press(page, "Restart");
  await page.reload();
  await press(page, "Undo");
  await press(page, "Undo");
  await expect(made(page)).toHaveText("39 moves made");
  await expect(remaining(page)).toHaveText("42 moves to go");
  await expect(page.locator("#difficulty")).toHaveValue("hard");
});

test("a drawing, its undo and a pasted text outlast a reload", async ({ page }) => {
  await open(page, EASY);
  await press(page, "Paste");
  await page.getByLabel("Puzzle text").fill("half a thought");
  await press(page, "Draw");
  await cell(page, 4, 1).press("#");
  await page.reload();
  await expect(cell(page, 4, 1)).toHaveAccessibleName(/wall/);
  await press(page, "Undo");
  await expect(cell(page, 4, 1)).toHaveAccessibleName(/empty/);
  await press(page, "Paste");
  await expect(page.getByLabel("Puzzle text")).toHaveValue("half a thought");
});

test("two tabs share their games, and each keeps its drawing", async ({ page, context }) => {
  const other = await context.newPage();
  await open(page, EASY);
  await open(other, KLOTSKI);
  await keys(other, "i", "ArrowRight");
  await expect(remaining(other)).toHaveText("80 moves to go");
  await press(page, "Draw");
  await cell(page, 4, 1).press("#");
  await press(other, "Draw");
  await expect(cell(other, 5, 1)).toHaveText("I");
  await other.close();
  await page.reload();
  await expect(cell(page, 4, 1)).toHaveAccessibleName(/wall/);
  await open(page, KLOTSKI);
  await expect(made(page)).toHaveText("1 move made");
});

test("the page opens if its storage is damaged or refused", async ({ page }) => {
  await open(page, EASY);
  await expect(remaining(page)).toHaveText("2 moves to go");
  await page.evaluate(() => {
    for (const storage of [localStorage, sessionStorage]) {
      const stored = storage.getItem("fewest.v1") ?? "";
      storage.setItem("fewest.v1", stored.replace('"moves":[]', '"moves":[7]'));
    }
  });
  await page.reload();
  await expect(remaining(page)).toHaveText("2 moves to go");
  await page.addInitScript(() => {
    const get = () => {
      throw new DOMException("refused", "SecurityError");
    };
    Object.defineProperty(window, "localStorage", { get });
  });
  await page.reload();
  await expect(remaining(page)).toHaveText("2 moves to go");
  await expect(page.locator("#unkept")).toBeVisible();
});

test("the first board is played before the solver has loaded", async ({ page }) => {
  await page.route("**/*.wasm", () => {});
  await page.goto("/");
  await keys(page, "h", "ArrowUp");
  await expect(made(page)).toHaveText("1 move made");
});

test("it works offline, after an interrupted search too", async ({ page, context }) => {
  await open(page, EASY);
  await page.evaluate(() => navigator.serviceWorker.ready.then(() => {}));
  await context.setOffline(true);
  await page.reload();
  await paste(page, UNPROVABLE);
  await expect(remaining(page)).toHaveText(/^Searching: /);
  await paste(page, KLOTSKI);
  await expect(remaining(page)).toHaveText("81 moves to go");
});

test("a seeded walk over the controls loses nothing", async ({ page }) => {
  let seed = Number(process.env.WALK_SEED ?? 1);
  const below = (count: number) => (seed = (seed * 48271) % 0x7fffffff) % count;
  const any = <T>(items: T[]) => items[below(items.length)];
  /** All that is on show and is the player's own, rather than a search's. */
  const shown = async () => {
    await expect(page.locator("#waiting")).toBeHidden();
    return page.evaluate(() => {
      const parts =
        "#made, #name, [data-piece], [data-cell], #grid button, #undo, #undraw, #family, #difficulty, #rules, #text, #kind";
      const all = [...document.querySelectorAll<HTMLInputElement>(parts)];
      const state = (part: HTMLInputElement) => [
        part.textContent,
        part.value,
        part.disabled,
        part.ariaLabel,
      ];
      return JSON.stringify(all.filter((part) => part.closest("main:not([hidden])")).map(state));
    });
  };
  const keeps = (what: string, detour: () => Promise<unknown>) => async () => {
    const before = await shown();
    await detour();
    await expect.poll(shown, { message: what }).toBe(before);
  };
  const use = (selector: string) => async () => {
    const part = any(await page.locator(selector).filter({ visible: true }).all());
    const options = (await part?.locator("option").count()) ?? 0;
    if (options > 0) await part.selectOption({ index: below(options) });
    else await part?.click({ force: true, timeout: 1000 }).catch(() => {});
  };
  const texts = [
    EASY,
    KLOTSKI,
    "1 2 3/0 4 6/7 5 8",
    `${EASY}\n\n.B../.BAA/..../....`,
    "?",
    "R U F'",
  ];
  const isPlaying = () => page.locator("#stage").isVisible();
  const steps = [
    use("nav button"),
    use("main select"),
    ...Array(3).fill(
      use(
        "main button:enabled:not(#watch, #new, #browse, [id^=save], #grid *), main label:has([type=radio])",
      ),
    ),
    use("#grid button, [data-piece], [data-move]"),
    () =>
      keys(
        page,
        ...Array.from({ length: 6 }, () =>
          any([..."abgh13?", "ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight"]),
        ),
      ),
    () => keys(page, "?", "?", "?", "?"),
    () => paste(page, any(texts)),
    keeps("a reload", () => page.reload()),
    async () => {
      if (!(await isPlaying()) || (await page.evaluate(() => navigation.currentEntry.index)) < 1)
        return;
      await keeps("Back and Forward", () => page.goBack().then(() => page.goForward()))();
    },
    async () => {
      if (!(await isPlaying()) || (await page.locator("#restart").isDisabled())) return;
      await keeps("Restart and Undo", () =>
        press(page, "Restart").then(() => press(page, "Undo")),
      )();
    },
  ];
  await open(page, KLOTSKI);
  for (let count = 0; count < Number(process.env.WALK_STEPS ?? 80); count++) await any(steps)();
});
