/** Red, green, blue and opacity, row by row. */
export interface Pixels {
  data: Uint8Array;
  width: number;
  height: number;
}

/** Vendors differ in what they put behind a picture. Light figures get a dark ground, others white. */
export function flatten(pixels: Pixels): Pixels {
  const { data } = pixels;
  let light = 0;
  let weight = 0;
  for (let at = 0; at < data.length; at += 4) {
    light += data[at + 3] * (data[at] + data[at + 1] + data[at + 2]) / 3;
    weight += data[at + 3];
  }
  const ground = light > 200 * weight && weight < 255 * data.length / 8 ? 48 : 255;
  for (let at = 0; at < data.length; at += 4) {
    const opacity = data[at + 3] / 255;
    if (opacity === 1) continue;
    for (let each = at; each < at + 3; each++) {
      data[each] = data[each] * opacity + ground * (1 - opacity);
    }
    data[at + 3] = 255;
  }
  return pixels;
}

/** Turns and mirrors it as an EXIF orientation asks. */
export function upright(pixels: Pixels, orientation: number): Pixels {
  if (orientation < 2 || orientation > 8) return pixels;
  const swapped = orientation > 4;
  const fromRight = [2, 3, 7, 8].includes(orientation);
  const fromBottom = [3, 4, 6, 7].includes(orientation);
  const width = swapped ? pixels.height : pixels.width;
  const height = swapped ? pixels.width : pixels.height;
  const source = new Uint32Array(pixels.data.buffer);
  const turned = new Uint32Array(source.length);
  for (let row = 0; row < pixels.height; row++) {
    const y = fromBottom ? pixels.height - 1 - row : row;
    for (let column = 0; column < pixels.width; column++) {
      const x = fromRight ? pixels.width - 1 - column : column;
      turned[swapped ? x * width + y : y * width + x] = source[row * pixels.width + column];
    }
  }
  return { data: new Uint8Array(turned.buffer), width, height };
}
