import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { picturesIn } from "../documents/pictures.ts";
import { council, fixture } from "../documents/support.ts";
import { assertAccessible, browserTest, openApp, screenshots } from "../support/browser.ts";

const file = (name, content) => ({ name, mimeType: "", buffer: Buffer.from(content) });

/** Hands the page a file of text or of bytes, as a drop or a paste does. */
const offer = (page, how, name, text) =>
  page.evaluate(([how, name, text]) => {
    const data = new DataTransfer();
    data.items.add(new File([Array.isArray(text) ? Uint8Array.from(text) : text], name));
    const init = { dataTransfer: data, clipboardData: data, bubbles: true, cancelable: true };
    document.body.dispatchEvent(new (how === "drop" ? DragEvent : ClipboardEvent)(how, init));
  }, [how, name, text]);

browserTest("a pasted picture gets a thumbnail and a preview, and reaches members", async () => {
  await using run = await council();
  await using app = await openApp(run.moot);
  const { page } = app;
  await page.getByLabel("Attach files").waitFor();
  await offer(page, "paste", "image.png", [...fixture("turned.png")]);
  await page.getByText("an image of 64 × 96 pixels").waitFor();
  const thumbnail = page.getByRole("listitem").locator("img");
  assert.equal(await thumbnail.evaluate((img) => img.decode().then(() => img.naturalWidth)), 64);
  await screenshots(page, "images-composer");
  await page.getByRole("textbox").first().fill("What does it show?");
  await page.getByRole("button", { name: "Start the meeting" }).click();
  await page.getByRole("button", { name: "Remove the documents' text" }).waitFor();
  assert.equal(picturesIn(run.provider.requests[0]).length, 1);
  await page.getByRole("button", { name: "Preview image.png" }).click();
  await page.getByRole("img", { name: "image.png" }).waitFor();
  await assertAccessible(page);
  await screenshots(page, "images-preview", { fullPage: false });
});

browserTest("files are picked, dropped and pasted, read by members, then removed", async () => {
  await using run = await council();
  await using app = await openApp(run.moot, { expected: [/status of 400/] });
  const { page } = app;
  const row = (name) => page.getByRole("listitem").filter({ hasText: name });
  const start = page.getByRole("button", { name: "Start the meeting" });

  await page.getByLabel("Brief").fill("Should we sign this agreement?");
  await page.getByLabel("Attach files").setInputFiles([
    file("Supply agreement.docx", fixture("agreement.docx")),
    file("Signed form.pdf", fixture("form_and_scans.pdf")),
    file("whiteboard.png", [0x89, 0x50, 0x4e, 0x47, ...new Uint8Array(200)]),
  ]);
  await offer(page, "drop", "dropped.txt", "<b>DROPPED</b> text");
  await offer(page, "paste", "pasted.txt", "PASTED text");
  await row("pasted.txt").getByText("11 characters").waitFor();
  await row("Signed form.pdf").getByText(/2 scanned pages/).waitFor();
  await row("whiteboard.png").getByText(/It is damaged/).waitFor();
  await page.getByText(/whiteboard.png could not be read/).waitFor();
  await assertAccessible(page);
  await screenshots(page, "documents-composer");
  await page.getByRole("button", { name: "Remove whiteboard.png" }).click();

  await page.getByRole("button", { name: "Preview dropped.txt" }).click();
  await page.getByRole("dialog").getByText("<b>DROPPED</b> text").waitFor();
  await page.keyboard.press("Escape");
  await page.getByRole("button", { name: "Remove pasted.txt" }).click();

  const held = Promise.withResolvers();
  await page.route("**/api/documents?*", (route) => held.promise.then(() => route.continue()));
  await offer(page, "drop", "late.txt", "LATE text");
  await page.getByRole("meter", { name: "Sending late.txt" }).waitFor();
  await start.click();
  held.resolve();
  await row("late.txt").getByText("9 characters").waitFor();
  assert.deepEqual(run.provider.requests, []);

  await start.click();
  const forget = page.getByRole("button", { name: "Remove the documents' text" });
  await page.getByText("Documents", { exact: true }).click();
  await forget.waitFor();
  const { text } = run.provider.requests[0];
  const read = ["Liability is capped", "DROPPED", "LATE", "PASTED"].map((word) =>
    text.includes(word)
  );
  assert.deepEqual(read, [true, true, true, false]);
  await screenshots(page, "documents-meeting", { fullPage: false });

  await page.getByRole("button", { name: "Preview Supply agreement.docx" }).click();
  await page.getByRole("dialog").getByText(/Liability is capped/).waitFor();
  await assertAccessible(page);
  await screenshots(page, "documents-preview", { fullPage: false });
  await page.keyboard.press("Escape");
  await forget.click();
  await page.getByRole("dialog").getByRole("button", { name: "Remove" }).click();
  await page.getByText("The documents' text has been removed.").waitFor();
  assert.equal(await page.getByRole("button", { name: /^Preview/ }).count(), 0);
});

browserTest("neither composer starts with a file that failed to upload or be read", async () => {
  await using run = await council();
  await using app = await openApp(run.moot, { expected: [/status of (400|507)/] });
  const { page } = app;
  for (
    const [path, field, button, route] of [
      ["/", "Brief", "Start the meeting", "meetings"],
      ["/jury", "Question", "Ask the jury", "juries"],
    ]
  ) {
    await page.goto(new URL(path, page.url()).href);
    await page.getByLabel(field, { exact: true }).fill("Is this safe?");
    const start = page.getByRole("button", { name: button });
    const picker = page.getByLabel("Attach files");

    const refusal = { status: 507, json: { error: { code: "no-room", message: "No room." } } };
    await page.route("**/api/documents?*", (route) => route.fulfill(refusal), { times: 1 });
    await picker.setInputFiles(file("lost.txt", "LOST text"));
    await page.getByText("Not read. No room.").waitFor();
    await start.click();
    assert.match(await picker.evaluate((input) => input.validationMessage), /lost.txt is not/);
    await page.getByRole("button", { name: "Remove lost.txt" }).click();

    await picker.setInputFiles(file("blank.txt", " "));
    await page.getByText(/blank.txt could not be read/).waitFor();
    const answer = page.waitForResponse(`**/api/${route}`);
    await start.click();
    assert.equal((await answer).status(), 400);
  }
  assert.deepEqual(await run.moot.json(["list"]), []);
});
