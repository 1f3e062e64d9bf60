import { plural } from "../../lib/format.ts";
import { type FileReading, UNKNOWN_CHARACTER } from "./reading.ts";

/** Word's usual bullets, whose font is often lost or replaced. */
const PRIVATE_BULLET = /^([ \t]*)[\uf076\uf0a7\uf0b7\uf0d8](?=\s)/gm;
const SOFT_HYPHEN = /(?<=\p{L})\xad(?=\p{L})/gu;

/** A private character means something only in its font, and most programs show nothing for it. */
export function withUnknownMarked(reading: FileReading): FileReading {
  const text = reading.text.replace(PRIVATE_BULLET, "$1•").replace(SOFT_HYPHEN, "")
    .replace(/\p{Co}/gu, UNKNOWN_CHARACTER);
  const count = text.split(UNKNOWN_CHARACTER).length - 1;
  const warning = `Moot could not tell ${
    plural(count, "character")
  }, shown as ${UNKNOWN_CHARACTER}.`;
  const warned = reading.warnings.some((each) => each.includes(UNKNOWN_CHARACTER));
  const warnings = count && !warned ? [...reading.warnings, warning] : reading.warnings;
  return { ...reading, text, warnings };
}
