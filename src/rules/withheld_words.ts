// How far the withholding of files holds, in the same words on every front.
import type { Level } from "./workspace.ts";

export const FULL_ACCESS_READS_ALL =
  "At full access the implementer and the checks can read secret-looking and excluded files too.";

export const withheldLabel = (level: Level): string =>
  level === "full-access" ? "Readable at full access" : "Withheld";
