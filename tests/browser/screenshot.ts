// Makes the README's picture: the demo meeting, with a quoted passage marked.
import { join } from "node:path";
import { closeBrowser, openApp } from "../support/browser.ts";
import { ROOT, scratchMoot } from "../support/moot.ts";
import { awaitVerdict } from "./chamber.ts";

await using _browser = { [Symbol.asyncDispose]: closeBrowser };
await using moot = await scratchMoot();
await moot.start();
const { id } = await (await moot.fetch("/api/demo", { body: {} })).json();
await using app = await openApp(moot, {
  path: `/meetings/${id}`,
  viewport: { width: 1440, height: 1000 },
  deviceScaleFactor: 1.5,
});
const { page } = app;
await awaitVerdict(page, "Approved");
await page.locator("a.quote", { hasText: "Concedes to" }).first().click();
await page.locator("article:has(mark):focus").waitFor();
await page.locator(".stage:has(mark)").evaluate((stage) =>
  scrollBy(0, stage.getBoundingClientRect().top - 84)
);
await page.mouse.move(0, 0);
await page.screenshot({ path: join(ROOT, "docs/screenshot.png") });
