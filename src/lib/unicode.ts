// Unicode normalisation in linear time. Use it in place of `String.prototype.normalize`.

/** Far more marks than any letter carries. The two half-width sound marks decompose to marks. */
const LONG_RUN = /([\p{M}\uff9e\uff9f]{32})/u;

/** Putting a run of combining marks in order takes quadratic time, so a long run goes in pieces. */
export function normalize(text: string, form: "NFC" | "NFD" | "NFKC" | "NFKD"): string {
  return text.split(LONG_RUN).map((piece) => piece.normalize(form)).join("");
}
