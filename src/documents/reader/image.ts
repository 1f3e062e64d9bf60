// Makes pictures that every vendor takes. Each is encoded anew from its pixels, so no metadata stays.
import { crop, initPhoton, PhotonImage, resize, SamplingFilter } from "@cf-wasm/photon/others";
import { imageSize } from "image-size";
import { isAnimated, orientationOf } from "./image_marks.ts";
import { IMAGE_BYTES, IMAGE_EDGE, MAX_PIXELS } from "./limits.ts";
import { unpack } from "./packed.ts";
import { flatten, type Pixels, upright } from "./pixels.ts";
import { cannotRead, type FileReading, type ReadImage } from "./reading.ts";

/** A longer picture, such as a whole web page, is cut up, as shrinking would blur its words. */
const LONGEST_SHAPE = 2.5;
const MOST_PIECES = 8;
/** A line of text that one piece cuts through is whole in the next. */
const OVERLAP = 60;
/** xAI refuses a picture of under 512 pixels, and Qwen one with an edge of under 28. */
const LEAST_EDGE = 32;

await initPhoton({ module_or_path: await unpack("photon.wasm") });

const fromPixels = ({ data, width, height }: Pixels): PhotonImage =>
  new PhotonImage(data, width, height);

/** This and the functions below free the image that they are given. */
function toPixels(image: PhotonImage): Pixels {
  const pixels = {
    data: image.get_raw_pixels(),
    width: image.get_width(),
    height: image.get_height(),
  };
  image.free();
  return pixels;
}

function scaled(image: PhotonImage, scale: number): PhotonImage {
  const [width, height] = [image.get_width(), image.get_height()]
    .map((edge) => Math.max(LEAST_EDGE, Math.round(edge * scale)));
  if (width === image.get_width() && height === image.get_height()) return image;
  const result = resize(image, width, height, SamplingFilter.Triangle);
  image.free();
  return result;
}

function encoded(image: PhotonImage, lossless: boolean): ReadImage {
  const size = { width: image.get_width(), height: image.get_height() };
  for (const quality of [...lossless ? [null] : [], 88, 70, 50]) {
    const bytes = quality ? image.get_bytes_jpeg(quality) : image.get_bytes();
    if (bytes.length > IMAGE_BYTES) continue;
    image.free();
    const mediaType = quality ? "image/jpeg" : "image/png";
    return { ...size, mediaType, bytes: bytes.length, base64: bytes.toBase64() };
  }
  return encoded(scaled(image, 0.75), false);
}

export const encodePage = (pixels: Pixels): ReadImage => encoded(fromPixels(pixels), false);

function scaleFor(width: number, height: number): number {
  const long = Math.max(width, height);
  const short = Math.min(width, height);
  if (long <= LONGEST_SHAPE * short) return Math.min(1, IMAGE_EDGE / long);
  return Math.min(1, IMAGE_EDGE / short, MOST_PIECES * (IMAGE_EDGE - OVERLAP) / long);
}

function inPieces(image: PhotonImage): PhotonImage[] {
  const width = image.get_width();
  const height = image.get_height();
  const long = Math.max(width, height);
  if (long <= IMAGE_EDGE) return [image];
  const count = Math.ceil((long - OVERLAP) / (IMAGE_EDGE - OVERLAP));
  const step = Math.ceil((long - OVERLAP) / count);
  const pieces = Array.from({ length: count }, (_, at) => {
    const from = at * step;
    const to = Math.min(long, from + step + OVERLAP);
    return height > width ? crop(image, 0, from, width, to) : crop(image, from, 0, to, height);
  });
  image.free();
  return pieces;
}

export function readImage(bytes: Uint8Array): FileReading {
  const { width, height, type } = imageSize(bytes);
  if (width * height > MAX_PIXELS) throw cannotRead("pixels");
  const isPhoto = type === "jpg";
  const decoded = PhotonImage.new_from_byteslice(bytes);
  const opaque = isPhoto ? decoded : fromPixels(flatten(toPixels(decoded)));
  const small = toPixels(scaled(opaque, scaleFor(width, height)));
  const pieces = inPieces(fromPixels(upright(small, orientationOf(bytes))));
  return {
    text: pieces.length > 1 ? `[An image, in ${pieces.length} overlapping pieces]` : "[An image]",
    warnings: isAnimated(bytes) ? ["It is animated, and only its first frame is shown."] : [],
    images: pieces.map((piece) => encoded(piece, !isPhoto)),
    imageOnly: true,
  };
}
