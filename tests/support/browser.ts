// Drives the built web app in the host's Chromium.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { AxeBuilder } from "@axe-core/playwright";
import { chromium } from "playwright-core";
import { testWith } from "./moot.ts";

export const CHROMIUM = ["chromium", "chromium-browser", "google-chrome"]
  .flatMap((name) => Deno.env.get("PATH").split(delimiter).map((folder) => join(folder, name)))
  .find(existsSync);

export const DESKTOP = { width: 1440, height: 900 };
export const PHONE = { width: 390, height: 844 };

export const browserTest = (name, fn, needs = {}) =>
  testWith({ chromium: CHROMIUM, ...needs }, name, fn);

/**
 * Use with `await using`. Opens `path`, signed in to a `scratchMoot`, and fails at the end if the
 * page logged an error. `expected` lists patterns of errors that the test provokes.
 */
export async function openApp(moot, { path = "/", signIn = true, expected = [], ...options } = {}) {
  const { url, token } = await moot.start();
  const browser = await chromium.launch({
    executablePath: CHROMIUM,
    env: { HOME: moot.home, PATH: moot.env.PATH },
  });
  const context = await browser.newContext({
    viewport: DESKTOP,
    baseURL: url,
    reducedMotion: "reduce",
    ...options,
  });
  const page = await context.newPage();
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.stack));
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  await page.goto(signIn ? `${path}#token=${token}` : path);
  await page.locator("main").waitFor();
  return {
    page,
    async [Symbol.asyncDispose]() {
      await browser.close();
      const unexpected = errors.filter((text) => !expected.some((pattern) => pattern.test(text)));
      assert.deepEqual(unexpected, [], "The page logged errors");
    },
  };
}

/** Fails on any serious or critical axe finding, in light or dark. */
export async function assertAccessible(page) {
  for (const colorScheme of ["dark", "light"]) {
    await page.emulateMedia({ colorScheme });
    const axe = new AxeBuilder({ page }).setLegacyMode();
    if (colorScheme === "dark") axe.withRules("color-contrast");
    const findings = (await axe.analyze()).violations
      .filter(({ impact }) => impact === "serious" || impact === "critical")
      .flatMap(({ id, nodes }) =>
        nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`)
      );
    assert.deepEqual(findings, []);
  }
}

/** With MOOT_TEST_SCREENSHOTS set to a folder, saves the page there in light and dark, wide and narrow. */
export async function screenshots(page, name, { fullPage = true } = {}) {
  const folder = Deno.env.get("MOOT_TEST_SCREENSHOTS");
  if (!folder) return;
  for (const viewport of [PHONE, DESKTOP]) {
    await page.setViewportSize(viewport);
    if (fullPage) await page.evaluate(() => scrollTo(0, 0));
    for (const colorScheme of ["dark", "light"]) {
      await page.emulateMedia({ colorScheme });
      const path = join(folder, `${name}-${viewport.width}-${colorScheme}.png`);
      await page.screenshot({ path, fullPage });
    }
  }
}
