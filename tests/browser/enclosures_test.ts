import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { council } from "../documents/support.ts";
import { assertAccessible, browserTest, openApp, screenshots } from "../support/browser.ts";
import { agreeable } from "../support/fake_provider/mod.ts";

const file = (name, text) => ({ name, mimeType: "", buffer: Buffer.from(text) });

browserTest("a link goes with the brief, and files with a message and a new session", async () => {
  const spoken = Promise.withResolvers();
  await using run = await council((request) => spoken.promise.then(() => agreeable(request)));
  using _release = { [Symbol.dispose]: spoken.resolve };
  await using site = Deno.serve(
    { hostname: "127.0.0.1", port: 0, onListen() {} },
    () => new Response("Linked words"),
  );
  await using app = await openApp(run.moot);
  const { page } = app;
  const button = (name) => page.getByRole("button", { name, exact: true });

  await page.getByLabel("Brief").fill("Which hall?");
  await button("Attach a link").click();
  const address = page.getByLabel("Address of a page");
  await address.fill(`http://127.0.0.1:${site.addr.port}/halls`);
  await screenshots(page, "link-composer");
  await address.press("Enter");
  await button("Preview halls").waitFor();
  await page.getByRole("button", { name: "Start the meeting" }).click();

  await page.getByLabel("Speak to the meeting").fill("See this.");
  await button("Attach").click();
  await page.getByLabel("Attach files").setInputFiles(file("plan.txt", "Spoken words"));
  await button("Preview plan.txt").waitFor();
  await assertAccessible(page);
  await screenshots(page, "speak-attached", { fullPage: false });
  await button("Speak").click();
  await page.getByText("Attached: plan.txt").waitFor();
  spoken.resolve();

  await button("Reconvene").click();
  const dialog = page.getByRole("dialog");
  await dialog.getByLabel("New instruction").fill("And now?");
  await dialog.getByLabel("Attach files").setInputFiles(file("later.txt", "Later words"));
  await dialog.getByRole("button", { name: "Preview later.txt" }).waitFor();
  await screenshots(page, "reconvene-attached", { fullPage: false });
  await dialog.getByRole("button", { name: "Reconvene" }).click();
  await page.getByText("Attached: later.txt").waitFor();
  await button("Reconvene").waitFor();
  assert.match(run.provider.requests.at(-1).text, /Linked words[^]*Spoken words[^]*Later words/);
});
