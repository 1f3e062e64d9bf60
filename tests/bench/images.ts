// Uploading pictures and scans, at their usual size and at ten times that.
import { PhotonImage } from "@cf-wasm/photon/node";
import { Buffer } from "node:buffer";
import { zlibSync } from "fflate";
import { pngOf } from "../documents/pictures.ts";
import { bytesOf, pdfOfStreams } from "../documents/support.ts";
import { scratchMoot } from "../support/moot.ts";
import { timed } from "./support.ts";

const INK = [20, 20, 20, 255];
const PAPER = [250, 250, 250, 255];
const print = (x, y) => y % 70 < 30 && (x * 7 ^ y * 3) % 23 < 6 ? INK : PAPER;
const jpegOf = (png) => PhotonImage.new_from_byteslice(png).get_bytes_jpeg(85);

/** A4 at 300 dots an inch. */
function scanOf(pages) {
  const start = "612 0 0 792 0 0 cm BI /W 2480 /H 3508 /BPC 8 /CS /RGB /F /DCT ID ";
  const page = Buffer.concat(
    [start, jpegOf(pngOf(2480, 3508, (x, y) => y < 200 ? print(x, y) : PAPER)), " EI"].map(
      bytesOf,
    ),
  );
  return pdfOfStreams(Array(pages).fill(zlibSync(page)));
}

export default async function () {
  await using moot = await scratchMoot();
  await moot.start();
  const screenshot = pngOf(2880, 1800, print);
  const photo = jpegOf(pngOf(4032, 3024, (x, y) => [x >> 4, y >> 4, (x * y) % 41, 255]));
  const bomb = Buffer.from(pngOf(1, 1));
  bomb.writeUint32BE(2 ** 30, 16);
  const cases = [
    ["a screenshot", [screenshot], 2],
    ["10 screenshots", Array(10).fill(screenshot), 10],
    ["a 12-megapixel photo", [photo], 2],
    ["10 such photos", Array(10).fill(photo), 10],
    ["a 10-page scan", [scanOf(10)], 10],
    ["a 100-page scan, for its first 20", [scanOf(100)], 20],
    ["a pixel bomb, to refuse it", [bomb], 1],
  ];
  const upload = async (body) => {
    const facts = await (await moot.fetch("/api/documents?name=a", { body })).json();
    if (!facts.images !== (body === bomb)) throw new Error(JSON.stringify(facts));
  };
  const rows = [];
  for (const [what, files, most] of cases) {
    const seconds = await timed(() => Promise.all(files.map(upload))) / 1000;
    rows.push({
      measure: `Read ${what}`,
      value: `${seconds.toFixed(1)} s`,
      target: `under ${most} s`,
      met: seconds < most,
    });
  }
  return rows;
}
