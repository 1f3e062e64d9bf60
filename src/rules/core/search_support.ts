// Apart from seat.ts, which imports zod, so that the browser can load it.
import type { Seat } from "./seat.ts";

/** Before Gemini 3, a request has either Google's search or Moot's tools. */
export const searchesBesideTools = ({ type, model }: Pick<Seat, "type" | "model">): boolean =>
  type !== "gemini" || !/gemini-[12]\b/.test(model);
