import { getDocument, OPS, type PDFDocumentProxy, type PDFPageProxy } from "unpdf/pdfjs";
import { normalize } from "../../lib/unicode.ts";
import { MAX_PIXELS, MAX_SCANNED_PAGES } from "./limits.ts";
import { loadPart, unpack } from "./packed.ts";
import {
  cannotRead,
  type FileReading,
  flattened,
  listed,
  notRead,
  type ReadImage,
  section,
} from "./reading.ts";
import { inScript } from "./run_format.ts";
import { drawScan } from "./scan.ts";
import { privateSignsIn } from "./symbols.ts";

/** A scan often carries a stamp or a page number as real text. */
const SPARSE_CHARACTERS = 120;
const PICTURE_PIXELS = 250_000;
/** More drawing than a rule or a frame: outlined letters, a diagram, a scan in strips. */
const BUSY_OPERATIONS = 40;

const BITMAPS = [OPS.paintImageXObject, OPS.paintInlineImageXObject, OPS.paintImageMaskXObject];

const LOSSES = {
  picture: "No text was read from the scans or pictures",
  surplus: `Only the first ${MAX_SCANNED_PAGES} scanned pages are shown, so nothing was read`,
  garbled: "The fonts do not say which letters they show, so text is missing",
  damaged: "Damage prevented reading",
} as const;

interface Page {
  text: string;
  loss?: keyof typeof LOSSES;
  image?: ReadImage;
}

export async function readPdf(bytes: Uint8Array, withScans: boolean): Promise<FileReading> {
  // PDF.js takes the bytes over.
  const pdf = await open(withScans ? bytes.slice() : bytes, PICTURE_PIXELS);
  try {
    const pages: Page[] = [];
    for (let number = 1; number <= pdf.numPages; number++) {
      const page = pdf.getPage(number).then(readPage);
      pages.push(await page.catch(() => ({ text: "", loss: "damaged" })));
    }
    if (withScans) await addScans(bytes, pages);
    const images = pages.flatMap(({ image }) => image ?? []);
    if (!images.length && !pages.some(({ text }) => text)) {
      throw cannotRead(pages.some(({ loss }) => loss === "damaged") ? "damaged" : "scan");
    }
    return {
      text: pages.map(({ text }, at) => `[Page ${at + 1}]\n${text}`.trimEnd()).join("\n\n"),
      warnings: [...lossWarnings(pages), ...await attachmentWarnings(pdf)],
      ...images.length && {
        images,
        imageOnly: pages.every(({ text, loss, image }) => !text || loss || image),
      },
    };
  } finally {
    await pdf.loadingTask.destroy();
  }
}

/** Gives pages that are scans their picture. */
async function addScans(bytes: Uint8Array, pages: Page[]): Promise<void> {
  if (!pages.some(({ loss }) => loss === "picture")) return;
  const { encodePage } = await loadPart<typeof import("./image.ts")>("image");
  const pdf = await open(bytes, MAX_PIXELS);
  let left = MAX_SCANNED_PAGES;
  for (const [at, { text, loss }] of pages.entries()) {
    if (loss !== "picture") continue;
    if (!left) {
      pages[at].loss = "surplus";
      continue;
    }
    const page = await pdf.getPage(at + 1);
    const { result, dropped } = await notingDrops(() => drawScan(page).catch(() => null));
    page.cleanup();
    if (!result || dropped) continue;
    pages[at] = { text, image: { ...encodePage(result), page: at + 1 } };
    left--;
  }
  await pdf.loadingTask.destroy();
}

async function open(data: Uint8Array, maxImageSize: number): Promise<PDFDocumentProxy> {
  try {
    return await getDocument({
      data,
      useSystemFonts: true,
      disableFontFace: true,
      fontExtraProperties: true, // For their names.
      useWorkerFetch: false,
      isOffscreenCanvasSupported: false,
      isImageDecoderSupported: false,
      maxImageSize,
      cMapPacked: true,
      BinaryDataFactory: class {
        fetch = ({ filename }: { filename: string }) => unpack(filename);
      },
    }).promise;
  } catch (error) {
    throw cannotRead((error as Error).name === "PasswordException" ? "password" : "damaged");
  }
}

async function readPage(page: PDFPageProxy): Promise<Page> {
  const body = await bodyOf(page);
  const strange = body.match(/[[\p{Cc}\p{Co}\ufffd]--\s]/gv)?.length ?? 0;
  const garbled = strange > 20 && strange > body.length / 4;
  const pictured = body.length < SPARSE_CHARACTERS && await showsPictures(page, !body);
  const text = ((garbled ? "" : body) + await annotationsOf(page)).trim();
  page.cleanup();
  return { text, loss: garbled ? "garbled" : pictured ? "picture" : undefined };
}

/** A wide gap within a line, as between a table's columns, becomes a tab. */
async function bodyOf(page: PDFPageProxy): Promise<string> {
  const { items } = await page.getTextContent({ disableNormalization: true });
  let text = "";
  let last = "";
  let drawn: Promise<unknown> | undefined;
  let height = 0;
  let baseline = 0;
  for (const item of items.filter((item) => "str" in item)) {
    if (/[\uf020-\uf0ff]/.test(item.str)) {
      // Only drawing the page makes PDF.js hand over its fonts, and so their names.
      if (!page.commonObjs.has(item.fontName)) {
        await (drawn ??= page.getOperatorList({ annotationMode: 0 }));
      }
      const font = page.commonObjs.has(item.fontName) ? page.commonObjs.get(item.fontName) : null;
      item.str = privateSignsIn(font?.name, item.str);
    }
    const gap = item.str === " " && item.width > 1.5 * height;
    const rise = item.transform[5] - baseline;
    const isInWord = /\S/.test(last);
    const isSmall = item.height < 0.8 * height;
    const isRaised = isSmall && rise > 0.2 * height && rise < 0.7 * height;
    const isLowered = isSmall && rise < -0.05 * height && rise > -0.4 * height && isInWord;
    const script = isRaised ? "super" : isLowered ? "sub" : "none";
    const shown = (gap ? "\t" : inScript(item.str, script)) + (item.hasEOL ? "\n" : "");
    text += shown;
    last = shown.at(-1) ?? last;
    if (item.height && script === "none") [height, baseline] = [item.height, item.transform[5]];
  }
  // Ligatures are taken apart only now, when right-to-left text has been put in reading order.
  return text.replaceAll("\xad", "-").replace(
    /[\u2f00-\u2fdf\ufb00-\ufdff\ufe70-\ufefc]+/g,
    (run) => normalize(run, "NFKC"),
  )
    .trim();
}

/** PDF.js only warns when it leaves out a picture that is over its limit. */
async function notingDrops<T>(job: () => Promise<T>): Promise<{ result: T; dropped: boolean }> {
  let dropped = false;
  console.warn = (message) => dropped ||= /Image exceeded maximum/.test(message);
  const result = await job();
  return { result, dropped };
}

/** Decoding a scan is slow, so PDF.js is told to drop large pictures. */
async function showsPictures(page: PDFPageProxy, textless: boolean): Promise<boolean> {
  const { result, dropped } = await notingDrops(() => page.getOperatorList({ annotationMode: 0 }));
  const { fnArray } = result;
  const drawn = fnArray.length > BUSY_OPERATIONS || fnArray.some((each) => BITMAPS.includes(each));
  return dropped || (textless && drawn);
}

/** What was typed into a form, or noted in the margin, is not part of the page's own text. */
async function annotationsOf(page: PDFPageProxy): Promise<string> {
  const annotations = await page.getAnnotations();
  const fields = annotations.map((field) => {
    const value = field.checkBox
      ? (field.fieldValue === field.exportValue ? "checked" : "not checked")
      : [field.fieldValue ?? []].flat().join(", ");
    const label = (!field.radioButton && field.alternativeText) || field.fieldName;
    return field.subtype === "Widget" && value ? flattened(`${label}: ${value}`) : "";
  });
  const comments = annotations
    .filter(({ subtype, contentsObj }) => contentsObj?.str && !/Widget|Popup|Link/.test(subtype))
    .map(({ titleObj, contentsObj }) =>
      [titleObj?.str, contentsObj.str].filter(Boolean).join(": ")
    );
  return section("Form fields", fields) + section("Comments", comments);
}

function lossWarnings(pages: Page[]): string[] {
  return Object.entries(LOSSES).flatMap(([kind, words]) => {
    const numbers = pages.flatMap(({ loss }, at) => loss === kind ? [at + 1] : []);
    const noun = numbers.length > 1 ? "pages" : "page";
    return numbers.length ? [`${words} on ${noun} ${listed(ranges(numbers))}.`] : [];
  });
}

function ranges(numbers: number[]): string[] {
  const firsts = numbers.filter((number, at) => numbers[at - 1] !== number - 1);
  const lasts = numbers.filter((number, at) => numbers[at + 1] !== number + 1);
  return firsts.map((first, at) => first === lasts[at] ? `${first}` : `${first}–${lasts[at]}`);
}

async function attachmentWarnings(pdf: PDFDocumentProxy): Promise<string[]> {
  const attached = await pdf.getAttachments().catch(() => null);
  return notRead([...attached?.values() ?? []].map(({ filename }) => filename));
}
