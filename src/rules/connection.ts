import * as z from "zod";
import { perspectiveTitle } from "./perspectives.ts";

export const PerspectiveInput = z.string()
  .max(2000, "A perspective may have at most 2,000 characters.")
  .transform(perspectiveTitle);

/** One seat as the owner asks for it. */
export const SeatChoice = z.strictObject({
  /** An id, a name or an unambiguous prefix of either, in any letter case. */
  connection: z.string().trim().min(1, "Name a connection for each seat."),
  /** Takes the place of the connection's own. */
  perspective: PerspectiveInput.optional(),
  via: z.literal("hermes").optional(),
});
export type SeatChoice = z.infer<typeof SeatChoice>;
