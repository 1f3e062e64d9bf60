// Apart from text_size.ts, which the browser runs and so must not import zod.
import * as z from "zod";
import type { TextSize } from "./text_size.ts";

export const StoredSize = z.object({
  characters: z.number(),
  tokens: z.number(),
  surcharge: z.number(),
}) satisfies z.ZodType<TextSize>;
