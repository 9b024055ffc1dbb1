// Every screen, for assistive technology and in a second browser.

import { AxeBuilder } from "@axe-core/playwright";
import { expect } from "@playwright/test";
import puppeteer from "puppeteer-core";
import { onPath } from "../playwright.config";
import { EASY, KLOTSKI, open, paste, press, remaining, ROTATION, test } from "./support";

test("axe finds no serious fault on any screen, in either theme", async ({ page }) => {
  const check = async (screen: string) => {
    for (const colorScheme of ["light", "dark"] as const) {
      await page.emulateMedia({ colorScheme });
      const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
      const serious = violations.filter(
        ({ impact }) => impact === "serious" || impact === "critical",
      );
      const places = serious.flatMap(({ id, nodes }) =>
        nodes.map(({ target }) => `${id} ${target}`),
      );
      expect(places, `${screen}, ${colorScheme}`).toEqual([]);
    }
  };
  for (const [text, definition] of [
    [KLOTSKI],
    ["1 2/0 3"],
    [ROTATION],
    ["1H", "loopover:3x3"],
    ["R", "cube:3"],
  ]) {
    await open(page, text, definition);
    await expect(remaining(page)).toHaveText(/to go/);
    await check(`playing ${text}`);
    await press(page, "Draw");
    await check(`drawing ${text}`);
  }
  await paste(page, "..B.\nAA?.\n....");
  await check("a pasted fault");
  await paste(page, `${EASY}\n\n.B../.BAA/..../....`);
  await check("a pack");
  await press(page, "Draw");
  await page.getByLabel("Columns").fill("2");
  await page.getByLabel("Columns").blur();
  await check("a warning");
  await page.goto("/#v=1");
  await check("a bad link");
});

test("Firefox loads, solves and reloads", async ({ baseURL }) => {
  const executablePath = process.env.FIREFOX ?? onPath("firefox-esr", "firefox");
  const browser = await puppeteer.launch({ browser: "firefox", executablePath });
  try {
    const page = await browser.newPage();
    const text = (id: string) => () => page.$eval(id, (part) => part.textContent);
    await page.goto(`${baseURL}/#puzzle=${KLOTSKI}`);
    await expect.poll(text("#remaining")).toBe("81 moves to go");
    await page.click("#hint");
    await page.click("#hint");
    await page.reload();
    await expect.poll(text("#made")).toBe("1 move made");
    await expect.poll(text("#remaining")).toBe("80 moves to go");
  } finally {
    await browser.close();
  }
});
