// A prompt's pictures as they are sent, and text with their data taken out again.
import type { Prompt, PromptImage } from "../prompts/prompt.ts";

export interface LoadedImage extends PromptImage {
  /** Goes before the picture. The prompt's notes name it by this. */
  label: string;
  base64: string;
}

export const loadImages = ({ images = [] }: Prompt): Promise<LoadedImage[]> =>
  Promise.all(images.map(async (image, at) => ({
    ...image,
    label: `Image ${at + 1}:`,
    base64: (await Deno.readFile(image.path)).toBase64(),
  })));

/** Moot sends only PNG and JPEG. A server that quotes a request may escape its slashes. */
export const withoutImageData = (text: string): string =>
  text.replace(
    /(?:iVBORw0KGgo|\\?\/9j\\?\/)(?=[\w+/\\]{20})(?:[\w+/=]+|\\\/)+/g,
    "[A picture, left out.]",
  );
