// Puts a PDF's bitmaps on a page. PDF.js needs a canvas to draw, and the reader has none.
import { Util } from "unpdf/pdfjs";
import type { Pixels } from "./pixels.ts";

/** As PDF.js decodes it. A stencil has no `kind`. */
export interface Bitmap {
  data: Uint8Array;
  width: number;
  height: number;
  kind?: number;
}

export interface Placement {
  /** From the PDF's units to the page's pixels. */
  matrix: number[];
  /** Left, top, right and bottom, in the page's pixels. */
  clip: number[];
  /** What a stencil paints with, as 0xRRGGBB. */
  colour: number;
}

const ONE_BIT = 1;
const RGB = 2;
const MOST_SAMPLES = 4;
const CLEAR = -1;

/** The colour of a pixel as 0xRRGGBB, or `CLEAR`. */
function samplerOf({ data, width, kind }: Bitmap, colour: number) {
  const rowBytes = (width + 7) >> 3;
  const bit = (x: number, y: number) => data[y * rowBytes + (x >> 3)] & 128 >> (x & 7);
  const rgb = (at: number) => data[at] << 16 | data[at + 1] << 8 | data[at + 2];
  if (!kind) return (x: number, y: number) => bit(x, y) ? CLEAR : colour;
  if (kind === ONE_BIT) return (x: number, y: number) => bit(x, y) ? 0xffffff : 0;
  if (kind === RGB) return (x: number, y: number) => rgb(3 * (y * width + x));
  return (x: number, y: number) => {
    const at = 4 * (y * width + x);
    return data[at + 3] < 128 ? CLEAR : rgb(at);
  };
}

/** The part of the clip that a box in the PDF's units covers. */
export function clipped({ matrix, clip }: Placement, box: number[]): number[] {
  const bounds = [Infinity, Infinity, -Infinity, -Infinity];
  Util.axialAlignedBoundingBox(box, matrix, bounds);
  return Util.intersect(clip, bounds) ?? [0, 0, 0, 0];
}

/** Each pixel of the page takes the mean of the bitmap's pixels that fall on it. */
export function paint(page: Pixels, bitmap: Bitmap, placement: Placement): void {
  const { width, height } = bitmap;
  const toPage = Util.transform(placement.matrix, [1 / width, 0, 0, -1 / height, 0, 1]);
  const [a, b, c, d, e, f] = Util.inverseTransform(toPage);
  const samples = Math.min(MOST_SAMPLES, Math.ceil(Math.max(Math.hypot(a, b), Math.hypot(c, d))));
  const sample = samplerOf(bitmap, placement.colour);
  const [left, top, right, bottom] = clipped(placement, [0, 0, 1, 1]);
  const { data } = page;
  for (let row = Math.floor(top); row < bottom; row++) {
    for (let column = Math.floor(left); column < right; column++) {
      const at = 4 * (row * page.width + column);
      const under = data[at] << 16 | data[at + 1] << 8 | data[at + 2];
      let red = 0;
      let green = 0;
      let blue = 0;
      for (let down = row + 0.5 / samples; down < row + 1; down += 1 / samples) {
        for (let across = column + 0.5 / samples; across < column + 1; across += 1 / samples) {
          const x = a * across + c * down + e;
          const y = b * across + d * down + f;
          const found = x >= 0 && x < width && y >= 0 && y < height ? sample(x | 0, y | 0) : CLEAR;
          const colour = found === CLEAR ? under : found;
          red += colour >> 16;
          green += colour >> 8 & 255;
          blue += colour & 255;
        }
      }
      data[at] = red / samples ** 2;
      data[at + 1] = green / samples ** 2;
      data[at + 2] = blue / samples ** 2;
    }
  }
}
