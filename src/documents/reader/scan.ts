// A scanned page as a picture.
import { OPS, type PDFPageProxy, Util } from "unpdf/pdfjs";
import { PAGE_EDGE } from "./limits.ts";
import type { Pixels } from "./pixels.ts";
import { type Bitmap, clipped, paint, type Placement } from "./scan_canvas.ts";

/** Under a scan there may be a white ground or a frame. More than that is a drawing. */
const MOST_SHAPES_BENEATH = 4;

function bitmapOf(page: PDFPageProxy, given: string | Bitmap): Promise<Bitmap | null> | Bitmap {
  const id = typeof given === "string" ? given : given.data;
  if (typeof id !== "string") return given as Bitmap;
  return new Promise((found) => (id.startsWith("g_") ? page.commonObjs : page.objs).get(id, found));
}

/**
 * Null unless the page is made of bitmaps. Shapes cannot be drawn, and one that lies over a scan may
 * be there to hide something, so such a page is not shown at all.
 */
export async function drawScan(page: PDFPageProxy): Promise<Pixels | null> {
  const natural = page.getViewport({ scale: 1 });
  const view = page.getViewport({ scale: PAGE_EDGE / Math.max(natural.width, natural.height) });
  const [width, height] = [view.width, view.height].map((edge) => Math.max(1, Math.round(edge)));
  const pixels = { data: new Uint8Array(4 * width * height).fill(255), width, height };
  const whole: Placement = { matrix: view.transform, clip: [0, 0, width, height], colour: 0 };
  const saved: Placement[] = [];
  let now = whole;
  const move = (matrix: number[]) => now = { ...now, matrix: Util.transform(now.matrix, matrix) };
  const clip = (box: number[]) => now = { ...now, clip: clipped(now, box) };
  let painted = false;
  let shapes = 0;
  const { fnArray, argsArray } = await page.getOperatorList();
  for (const [at, operation] of fnArray.entries()) {
    const [first, second, third, fourth] = argsArray[at] ?? [];
    switch (operation) {
      case OPS.save:
        saved.push(now);
        break;
      case OPS.paintFormXObjectBegin:
        saved.push(now);
        if (first) move(first);
        if (second) clip(second);
        break;
      case OPS.beginAnnotation:
        now = whole;
        clip(second);
        move(third);
        move(fourth);
        break;
      case OPS.restore:
      case OPS.paintFormXObjectEnd:
        now = saved.pop() ?? now;
        break;
      case OPS.transform:
        move(argsArray[at]);
        break;
      case OPS.setFillRGBColor:
        now = { ...now, colour: parseInt(first.slice(1), 16) };
        break;
      case OPS.constructPath:
        if (first !== OPS.endPath && (painted || ++shapes > MOST_SHAPES_BENEATH)) return null;
        if (third && [OPS.clip, OPS.eoClip].includes(fnArray[at - 1])) clip(third);
        break;
      case OPS.shadingFill:
      case OPS.paintSolidColorImageMask:
        return null;
      case OPS.paintImageXObject:
      case OPS.paintInlineImageXObject:
      case OPS.paintImageMaskXObject: {
        const bitmap = await bitmapOf(page, first);
        if (!bitmap?.data) return null;
        paint(pixels, bitmap, now);
        painted = true;
      }
    }
  }
  return painted ? pixels : null;
}
