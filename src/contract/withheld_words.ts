// How far the withholding of files holds, in the same words on every front.
import type { Meeting } from "../rules/meeting/state.ts";

export const FULL_ACCESS_READS_ALL =
  "At full access the implementer and the checks can read secret-looking and excluded files too.";

export const withheldLabel = (atFullAccess: boolean): string =>
  atFullAccess ? "Readable at full access" : "Withheld";

/** Lowering the level later takes nothing back. */
export const hadFullAccess = ({ settings, wasAtFullAccess = false }: Meeting): boolean =>
  settings.level === "full-access" || wasAtFullAccess;
