import assert from "node:assert/strict";
import { join } from "node:path";
import { sandboxLack } from "../../src/workspace/sandbox.ts";
import { assertAccessible, browserTest, openApp, screenshots } from "../support/browser.ts";
import { reply } from "../support/fake_provider/mod.ts";
import { holdMeeting } from "../support/paced.ts";
import { makeRepo } from "../support/repo.ts";
import { openChamber } from "./chamber.ts";

browserTest("a cited command shows its real output, or that it never ran", async () => {
  const command = "echo '<b>2 of 5 failed</b>'; exit 1";
  await using chamber = await openChamber(({ step, seat, toolResults }) => {
    if (step !== "opening" || seat !== "A") return;
    if (!toolResults.length) return { toolCalls: [{ name: "run", input: { command } }] };
    return reply("The tests fail.", { evidence: [{ command }, { command: "npm run lint" }] });
  }, { seats: 2 });
  const { id } = await holdMeeting(chamber.moot, {
    brief: "Do the tests pass?",
    workspace: { path: makeRepo(join(chamber.moot.root, "shop")).path },
    settings: { level: "read-only" },
  });
  await using app = await openApp(chamber.moot, { path: `/meetings/${id}` });
  const quotes = app.page.locator("#e1 .quote");
  await quotes.first().waitFor();
  const [ran, unrun] = await quotes.allTextContents();
  assert.equal(ran, `Cites a commandexit 1$ ${command}\n<b>2 of 5 failed</b>`);
  assert.match(unrun, /never ran it\$ npm run lint$/);
  await app.page.getByText("1 run, 1 never run").click();
  await assertAccessible(app.page);
  await screenshots(app.page, "cited-commands");
}, { sandbox: sandboxLack() === null });
