// Drives the built web app in the host's Chromium.
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";
import { PATIENCE_MS, testWith } from "./moot.ts";

/** The headless shell is Chromium without its windows and tabs, which take half of a test's time. */
export const CHROMIUM = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
  .flatMap((name) => Deno.env.get("PATH").split(delimiter).map((folder) => join(folder, name)))
  .find(existsSync);

export const DESKTOP = { width: 1440, height: 900 };
export const PHONE = { width: 390, height: 844 };

export const browserTest = (name, fn, needs = {}) =>
  testWith({ chromium: CHROMIUM, ...needs }, name, fn);

let launched;
const ENV = { HOME: Deno.env.get("HOME"), PATH: Deno.env.get("PATH") };

/** One browser serves all of a process's tests, each in a context of its own. */
const sharedBrowser = () =>
  launched ??= chromium.launch({ executablePath: CHROMIUM, env: ENV, args: ["--disable-gpu"] });

export const closeBrowser = async () => await (await launched)?.close();

Deno.test.afterAll(closeBrowser);

/** A preview lags behind the form, so it can name an upload that has just been removed or used. */
const STALE_PREVIEW = /status of 404 .*\/api\/(estimate|juries\/preview)$/;

/**
 * Use with `await using`. Opens `path`, signed in to a `scratchMoot`, and fails at the end if the
 * page logged an error. `expected` lists patterns of errors that the test provokes.
 */
export async function openApp(moot, { path = "/", signIn = true, expected = [], ...options } = {}) {
  const { url, token } = await moot.start();
  const browser = await sharedBrowser();
  const context = await browser.newContext({
    viewport: DESKTOP,
    baseURL: url,
    reducedMotion: "reduce",
    ...options,
  });
  context.setDefaultTimeout(PATIENCE_MS);
  const page = await context.newPage();
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.stack));
  page.on("console", (message) => {
    if (message.type() === "error") errors.push(`${message.text()} ${message.location().url}`);
  });
  await page.goto(signIn ? `${path}#token=${token}` : path);
  await page.locator("main").waitFor();
  return {
    page,
    async [Symbol.asyncDispose]() {
      await context.close();
      const unexpected = errors.filter((text) =>
        ![STALE_PREVIEW, ...expected].some((pattern) => pattern.test(text))
      );
      assert.deepEqual(unexpected, [], "The page logged errors");
    },
  };
}

const AXE = readFileSync(new URL(import.meta.resolve("axe-core/axe.min.js")), "utf8");

/** Fails on any serious or critical axe finding, in light or dark. */
export async function assertAccessible(page) {
  if (!await page.evaluate(() => "axe" in globalThis)) await page.evaluate(`${AXE}; true`);
  for (const colorScheme of ["dark", "light"]) {
    await page.emulateMedia({ colorScheme });
    const violations = await page.evaluate(
      async (runOnly) => (await axe.run({ runOnly, resultTypes: ["violations"] })).violations,
      colorScheme === "dark" ? ["color-contrast"] : undefined,
    );
    const findings = violations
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
