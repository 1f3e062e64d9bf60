import { PhotonImage } from "@cf-wasm/photon/node";

/** A PNG whose pixels have the `[red, green, blue, opacity]` that `colourAt(x, y)` gives. */
export function pngOf(width, height, colourAt = () => [200, 0, 0, 255]) {
  const data = new Uint8Array(4 * width * height);
  for (let at = 0; at < width * height; at++) {
    data.set(colourAt(at % width, Math.floor(at / width)), 4 * at);
  }
  return new PhotonImage(data, width, height).get_bytes();
}

/** Its four quarters in reading order: `#` for one that is dark or red, `.` for a white one. */
export function quartersOf({ base64, width, height }) {
  const data = PhotonImage.new_from_base64(base64).get_raw_pixels();
  return [[1, 1], [3, 1], [1, 3], [3, 3]].map(([x, y]) =>
    data[4 * ((y * height >> 2) * width + (x * width >> 2)) + 1] < 128 ? "#" : "."
  ).join("");
}

/** The base64 of each picture in a request to the fake provider. */
export const picturesIn = ({ body }) =>
  JSON.stringify(body).match(/(?<="|base64,)(iVBORw0KGgo|\/9j\/)[\w+/=]+/g) ?? [];
