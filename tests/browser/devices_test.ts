import assert from "node:assert/strict";
import { join } from "node:path";
import { chromium } from "playwright-core";
import { assertAccessible, CHROMIUM, openApp, PHONE, screenshots } from "../support/browser.ts";
import { startFakeProvider } from "../support/fake_provider/mod.ts";
import { PATIENCE_MS, scratchMoot } from "../support/moot.ts";
import { networkTest, SERVER_ADDRESS } from "../support/network.ts";
import { seatMembers } from "../support/seats.ts";

const test = (name, fn) => networkTest(import.meta, name, fn, { chromium: CHROMIUM });

/** A browser in the second namespace, which has accepted the certificate warning. */
async function openPhone(moot, enter) {
  const executablePath = join(moot.root, "phone");
  const launcher = `#!/bin/sh\nexec ${enter.join(" ")} '${CHROMIUM}' "$@"\n`;
  await Deno.writeTextFile(executablePath, launcher, { mode: 0o755 });
  const browser = await chromium.launch({
    executablePath,
    env: { HOME: moot.home, PATH: moot.env.PATH },
  });
  const context = await browser.newContext({
    viewport: PHONE,
    ignoreHTTPSErrors: true,
    reducedMotion: "reduce",
  });
  context.setDefaultTimeout(PATIENCE_MS);
  const page = await context.newPage();
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.stack));
  return {
    page,
    async [Symbol.asyncDispose]() {
      await browser.close();
      assert.deepEqual(errors, []);
    },
  };
}

const press = (within, name) => within.getByRole("button", { name, exact: true }).click();

test("Settings switches LAN access on, and a phone pairs and is revoked", async (enter) => {
  await using moot = await scratchMoot();
  const { id } = await moot.json(["demo"]);
  await using owner = await openApp(moot, { path: "/settings" });
  await using phone = await openPhone(moot, enter);
  const url = `https://${SERVER_ADDRESS}:4311`;
  await assert.rejects(phone.page.goto(url), /CONNECTION_REFUSED/);
  await owner.page.getByRole("switch", { name: "LAN access" }).click();
  await owner.page.getByRole("img", { name: "QR code" }).waitFor();
  const code = await owner.page.locator(".pairing-code").innerText();

  await phone.page.goto(url);
  await phone.page.getByRole("link", { name: "Pair it with a code" }).click();
  await phone.page.getByLabel("Pairing code").fill("AAAA-AAAA-AAAA");
  await press(phone.page, "Pair");
  await phone.page.getByText("That code is wrong").waitFor();
  await assertAccessible(phone.page);
  await screenshots(phone.page, "pair");
  await phone.page.goto(`${url}/pair#code=${code}`);
  await phone.page.getByLabel("Name of this device").fill("Kitchen phone");
  assert.equal(phone.page.url(), `${url}/pair`);
  await press(phone.page, "Pair");
  await phone.page.waitForURL(`${url}/`);
  await phone.page.goto(`${url}/settings`);
  await phone.page.getByText("This device", { exact: true }).waitFor();
  assert.ok(!(await phone.page.content()).includes(code));
  await phone.page.goto(`${url}/meetings/${id}`);
  await phone.page.getByRole("heading", { name: "Approved" }).waitFor();

  await owner.page.getByText("Kitchen phone").waitFor();
  const fresh = await owner.page.locator(".pairing-code").innerText();
  assert.notEqual(fresh, code);
  await owner.page.getByText("Pair a command line").click();
  await assertAccessible(owner.page);
  await screenshots(owner.page, "devices");
  await press(owner.page, "Revoke Kitchen phone");
  await press(owner.page.getByRole("dialog"), "Revoke");
  await phone.page.getByText("This device’s access was revoked").waitFor();
  await owner.page.getByText(fresh, { exact: true }).waitFor({ state: "detached" });
  await owner.page.getByRole("switch", { name: "LAN access" }).click();
  await owner.page.getByRole("img", { name: "QR code" }).waitFor({ state: "detached" });
  await assert.rejects(phone.page.goto(url), /CONNECTION_REFUSED/);
});

test("a phone holds a meeting on a document, outside a secure context", async (enter) => {
  await using provider = startFakeProvider();
  await using moot = await scratchMoot();
  await seatMembers(moot, provider);
  const { urls: [url], code } = await moot.json(["pair", "--lan-http"]);
  await using phone = await openPhone(moot, enter);
  const { page } = phone;
  await page.goto(`${url}/pair#code=${code}`);
  assert.equal(await page.evaluate(() => isSecureContext), false);
  await press(page, "Pair");
  await page.getByRole("textbox", { name: "Brief" }).fill("Should we sign?");
  const file = { name: "terms.txt", mimeType: "text/plain", buffer: Buffer.from("Ninety days.") };
  await page.locator("input[type=file]").setInputFiles(file);
  await page.getByText("12 characters").waitFor();
  await press(page, "Start the meeting");
  await page.getByRole("heading", { name: "Approved" }).waitFor();
  assert.match(provider.requests[0].text, /Ninety days/);
  await page.evaluate(() =>
    addEventListener("copy", ({ target }) => globalThis.copied = target.value)
  );
  await page.getByRole("button", { name: /^Copy/ }).first().click();
  await page.getByText("Copied", { exact: true }).waitFor();
  assert.ok(await page.evaluate(() => globalThis.copied));
});
