// What looking a quote up in a workspace's file adds to the look-up in a document.
import * as z from "zod";
import { Lookup } from "../core/workspace.ts";

export const FileLookup = Lookup.extend({
  lastLine: z.number().optional(),
  /**
   * The change deleted it, so the lines are numbered as they were before. `nearLine` is the line
   * beside which it stood, in the file as it is now, or null if nothing is left of the file.
   */
  deleted: z.object({ nearLine: z.number().nullable() }).optional(),
});
export type FileLookup = z.infer<typeof FileLookup>;
