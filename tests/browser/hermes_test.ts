import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { assertAccessible, browserTest, openApp, screenshots } from "../support/browser.ts";
import { scratchMoot } from "../support/moot.ts";
import { hasTool, realTools } from "../support/tools.ts";

browserTest("Hermes is set up and removed from Settings", async () => {
  await using tools = await realTools(null, ["hermes"]);
  await using moot = await scratchMoot({ path: tools.path });
  await using app = await openApp(moot, { path: "/settings" });
  const { page } = app;
  const skill = join(moot.home, ".hermes/skills/moot-council/SKILL.md");
  await page.getByRole("button", { name: "Set up Hermes" }).click();
  await page.getByText("Verdicts are mirrored into").waitFor();
  await page.getByRole("cell", { name: "moot-ollama" }).waitFor();
  assert.ok(existsSync(skill));
  await assertAccessible(page);
  await screenshots(page, "hermes");
  await page.getByRole("button", { name: "Remove from Hermes" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Remove" }).click();
  await page.getByRole("button", { name: "Set up Hermes" }).waitFor();
  assert.ok(!existsSync(skill));
}, { hermes: hasTool("hermes") });
