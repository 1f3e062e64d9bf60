// What a proof that fails only with the change must also do, to show that it tests the code.
import { lstat, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { ifMissing } from "../../lib/errors.ts";
import type { ProofResult } from "../../rules/review/events.ts";
import { realLocation } from "../paths.ts";

/** Languages in which a stray bracket stops a file from being run. A proof may read other files. */
const SOURCE =
  /\.([cm]?[jt]sx?|py|rb|go|rs|java|kt|scala|swift|cs|php|c|cc|cpp|cxx|h|hpp|sh|bash|lua|pl|exs?|dart|zig)$/i;
const NOT_CODE = ")]} this file cannot be run\n";

export const isSource = (path: string): boolean => SOURCE.test(path);

export type TrialOutcome = Pick<ProofResult, "notCounted" | "doubt">;

/** One more run on each side. */
export interface ProofTrial {
  /** Rewrites each changed source file of the base. */
  rewrite(text: string): string;
  basePasses: boolean;
  /** What is said of the proof if the base does otherwise. */
  otherwise: TrialOutcome;
}

export const FLAKY = { notCounted: "It did not give the same result when it was run again." };

const REPEAT: ProofTrial = { rewrite: (text) => text, basePasses: true, otherwise: FLAKY };

const OF_SOURCE: ProofTrial[] = [{
  rewrite: (text) => `${NOT_CODE}${text}\n${NOT_CODE}`,
  basePasses: false,
  // Some faults lie in the text itself, so the members who read the proof judge this.
  otherwise: {
    doubt: "It passes on the base even if the changed source files are made invalid, " +
      "so it may only search their text.",
  },
}, {
  rewrite: (text) => `${text}\n`,
  basePasses: true,
  otherwise: {
    notCounted: "It fails on the base once a blank line is added to the changed source files, " +
      "so it is flaky or tests their exact bytes.",
  },
}];

export const trialsFor = (ofSource: boolean): ProofTrial[] =>
  ofSource ? OF_SOURCE : [REPEAT, REPEAT];

/** Latin-1 keeps every byte. A link is left alone, as it may lead out of the copy. */
export async function rewriteFiles(
  root: string,
  paths: string[],
  trial: ProofTrial,
): Promise<void> {
  for (const path of paths) {
    const place = join(realLocation(root), path);
    const stats = await lstat(place).catch(ifMissing);
    if (!stats?.isFile() || realLocation(place) !== place) continue;
    await writeFile(place, trial.rewrite(await readFile(place, "latin1")), "latin1");
  }
}
