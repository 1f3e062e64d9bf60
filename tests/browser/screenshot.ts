// Makes the README's picture: the demo review, with its proved finding in the diff.
import { join } from "node:path";
import { closeBrowser, openApp } from "../support/browser.ts";
import { ROOT, scratchMoot } from "../support/moot.ts";
import { awaitVerdict } from "./chamber.ts";

await using _browser = { [Symbol.asyncDispose]: closeBrowser };
await using moot = await scratchMoot();
await moot.start();
await using app = await openApp(moot, {
  viewport: { width: 1440, height: 1000 },
  deviceScaleFactor: 1.5,
});
const { page } = app;
await page.getByRole("button", { name: "Play a review" }).click();
await awaitVerdict(page, "2 findings, 1 blocking");
await page.locator("#f1", { hasText: "reproduced" }).waitFor();
await page.locator("#f1").evaluate((finding) =>
  scrollBy(0, finding.getBoundingClientRect().top - 440)
);
await page.mouse.move(0, 0);
await page.screenshot({ path: join(ROOT, "docs/screenshot.png") });
