import assert from "node:assert/strict";
import { join } from "node:path";
import { fixture } from "../documents/support.ts";
import { assertAccessible, browserTest, openApp, screenshots } from "../support/browser.ts";
import { agreeable, reply } from "../support/fake_provider/mod.ts";
import { scratchMoot } from "../support/moot.ts";
import { makeRepo } from "../support/repo.ts";
import { openChamber } from "./chamber.ts";

const OPENING = "Keep **one small file** for the whole store.\n\n| Plan |\n| - |\n| Team<br>40 |";

browserTest("a heading, a quote and a table read as they were meant", async () => {
  const answers = { entry: "e1", quote: "Keep **one small file** for the whole" };
  await using chamber = await openChamber((request) =>
    request.step === "opening"
      ? reply(OPENING, { position: "A file" })
      : request.step === "floor"
      ? reply("So be it.", { stance: "agree", answers })
      : agreeable(request)
  );
  const question = "SQLite vs. Postgres: should we ask Dr. No?";
  const { id, path } = await chamber.convene({ floor: "rounds" }, `${question} It is urgent.`);
  await chamber.closed(id);
  await using app = await openApp(chamber.moot, { path });
  const { page } = app;
  await page.getByRole("heading", { name: question, exact: true }).waitFor();
  await page.locator("q", { hasText: "Keep one small file for the whole" }).first().waitFor();
  assert.equal(await page.locator("td", { hasText: "Team" }).first().innerText(), "Team\n40");
  assert.doesNotMatch(await page.getByRole("main").innerText(), /\*\*/);
});

browserTest("Inspect lists every withheld path, and attaches a document once", async () => {
  await using chamber = await openChamber(agreeable, { makeMoot: scratchMoot });
  const keys = Array.from({ length: 45 }, (_, at) => [`app${at + 10}.env`, "x"]);
  const repo = makeRepo(join(chamber.moot.root, "shop"), Object.fromEntries(keys));
  Deno.writeFileSync(join(repo.path, "terms.pdf"), fixture("agreement.pdf"));
  await using app = await openApp(chamber.moot);
  const { page } = app;
  const press = (name) => page.getByRole("button", { name, exact: true }).click();
  await page.locator("summary", { hasText: "Workspace" }).click();
  await page.getByLabel("Folder", { exact: true }).fill(`${repo.path} `);
  await press("Inspect");
  await press("Show 16 more");
  await page.getByText("app54.env").waitFor();
  await press("Attach terms.pdf");
  const attached = page.getByRole("dialog").getByText("attached", { exact: true });
  await attached.waitFor();
  await assertAccessible(page);
  await screenshots(page, "inspect-all", { fullPage: false });
  await page.keyboard.press("Escape");
  await press("Inspect");
  await attached.waitFor();
});

browserTest("the lab shows a result only under its own configuration", async () => {
  await using chamber = await openChamber(agreeable, { makeMoot: scratchMoot });
  await using app = await openApp(chamber.moot, { path: "/security" });
  const { page } = app;
  await page.getByRole("button", { name: "Measure it" }).click();
  const result = page.getByLabel("Lab result");
  await result.waitFor();
  await page.getByLabel("Configuration").selectOption("container");
  await result.waitFor({ state: "detached" });
});
