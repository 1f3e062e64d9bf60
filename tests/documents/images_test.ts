import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { pngOf, quartersOf } from "./pictures.ts";
import { fixture, pdfOfStreams, read, zipOf } from "./support.ts";

const sizesOf = ({ images }) => images.map(({ width, height }) => `${width}x${height}`);

Deno.test("a picture is known by its content, set upright, and stripped of all else", async () => {
  for (const name of ["turned.jpg", "turned.png", "turned.webp"]) {
    const file = Buffer.concat([fixture(name), Buffer.from("PRIVATE trailer")]);
    const report = await read("stdin.txt", file);
    assert.deepEqual([sizesOf(report), quartersOf(report.images[0])], [["64x96"], ".#.."], name);
    assert.doesNotMatch(atob(report.images[0].base64), /PRIVATE|exif|xmp/i);
  }
  const gif = await read("moving.gif", fixture("moving.gif"));
  assert.deepEqual([gif.images[0].mediaType, quartersOf(gif.images[0])], ["image/png", "#..."]);
  assert.match(gif.warnings[0], /only its first frame/);
  assert.equal((await read("gif.md", "GIF89a is the header of a GIF.")).images, undefined);
});

Deno.test("each EXIF orientation puts the first corner where it belongs", async () => {
  const corners = [];
  for (let orientation = 1; orientation <= 8; orientation++) {
    const file = Buffer.from(fixture("turned.jpg"));
    file[file.indexOf(Buffer.from("011200030000000100", "hex")) + 9] = orientation;
    const [image] = (await read("a.jpg", file)).images;
    corners.push(`${quartersOf(image)}${image.width}`);
  }
  assert.equal(corners.join(" "), "#...96 .#..96 ...#96 ..#.96 #...64 .#..64 ...#64 ..#.64");
});

Deno.test("pictures are fitted to the limits, and a long one is cut up", async () => {
  let seed = 1;
  const noise = () => (seed = seed * 48271 % 2147483647) & 255;
  const noisy = await read("a.png", pngOf(2400, 1200, () => [noise(), noise(), noise(), 255]));
  assert.ok(noisy.images[0].width <= 2000 && atob(noisy.images[0].base64).length <= 700_000);
  assert.deepEqual(sizesOf(await read("a.png", pngOf(300, 4000))), [
    "300x1374",
    "300x1374",
    "300x1372",
  ]);
  assert.deepEqual(sizesOf(await read("a.png", pngOf(1, 1))), ["32x32"]);
  for (const [ink, quarters] of [[0, "#..."], [255, ".###"]]) {
    const logo = pngOf(64, 64, (x, y) => x < 32 && y < 32 ? [ink, ink, ink, 255] : [0, 0, 0, 0]);
    assert.equal(quartersOf((await read("a.png", logo)).images[0]), quarters);
  }
});

Deno.test("a picture that cannot be sent is refused with its cause", async () => {
  const bomb = Buffer.from(pngOf(1, 1));
  bomb.writeUint32BE(60_000, 16);
  bomb.writeUint32BE(60_000, 20);
  assert.match((await read("a.png", bomb)).problem, /over 64 million pixels/);
  assert.match((await read("a.png", fixture("turned.png").slice(0, 300))).problem, /damaged/);
  const zipped = await read("a.zip", zipOf({ "a.txt": "Text", "b.png": fixture("turned.png") }));
  assert.match(zipped.warnings[0], /Skipped b.png: .* attached by itself/);
});

Deno.test("scans in fax, JPEG and JPEG 2000 coding become pictures", async () => {
  const { images, imageOnly, warnings } = await read("a.pdf", fixture("scan_formats.pdf"));
  assert.deepEqual(images.map(quartersOf), ["#...", "#...", "#..."]);
  assert.deepEqual([imageOnly, warnings], [true, []]);
});

const SCAN = "q 612 0 0 792 0 0 cm BI /W 2 /H 2 /BPC 8 /CS /G /F /AHx ID 00ffffff> EI Q";

Deno.test("a scan is shown as its page shows it, or not at all", async () => {
  const report = await read(
    "a.pdf",
    pdfOfStreams([
      `-1 0 0 1 612 0 cm ${SCAN}`,
      `306 0 306 792 re W n ${SCAN}`,
      `${SCAN} 0 0 100 100 re f`,
      `BT /F 10 Tf 50 750 Td (Real text) Tj ET`,
    ]),
  );
  assert.deepEqual(report.images.map(quartersOf), [".#..", "...."]);
  assert.deepEqual(report.warnings, ["No text was read from the scans or pictures on page 3."]);
  assert.equal(report.imageOnly, false);
});

Deno.test("scanned pages past the twentieth are named as unread", async () => {
  const { images, warnings } = await read("a.pdf", pdfOfStreams(Array(23).fill(SCAN)));
  assert.equal(images.at(-1).page, 20);
  assert.match(warnings[0], /first 20 scanned pages .* on pages 21–23/);
});
