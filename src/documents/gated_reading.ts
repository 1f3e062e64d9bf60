// Reads an attachment through the gate, so that its secrets never reach the disk.
import { someNames } from "../lib/format.ts";
import { markersIn } from "../contract/secret_marks.ts";
import type { DocumentFacts } from "../rules/core/document.ts";
import { remedy } from "../rules/core/refusal.ts";
import { Gate } from "../security/secrets/gate.ts";
import { looksSecret } from "../security/secrets/names.ts";
import { ownSecrets } from "../security/secrets/own_secrets.ts";
import { merged } from "../security/secrets/span.ts";
import { gatedStream } from "../security/secrets/stream.ts";
import { readDocument, type ReaderReport, unreadable } from "./read.ts";

const LINES_NAMED = 5;
const OWN_SECRETS_ONLY = { find: (text: string) => merged(ownSecrets.findIn(text)) };

function describe(lines: number[]): string {
  return `${lines.length > 1 ? "lines" : "line"} ${someNames(lines, LINES_NAMED)}`;
}

/** `included` is the owner's choice to send the file as it is. */
export async function readThroughGate(
  name: string,
  file: Blob,
  included: boolean,
  write: (text: string) => void,
  contentType?: string,
): Promise<ReaderReport & Pick<DocumentFacts, "markedLines" | "remedies">> {
  if (!included && looksSecret(name)) {
    const { message, remedies } = remedy("set", `add --include ${name}`, "include");
    const problem = `By its name, it holds secrets. To send it as it is, ${message}.`;
    return { ...unreadable(problem), remedies };
  }
  const lines: number[] = [];
  let line = 0;
  let characters = 0;
  const stream = gatedStream(included ? OWN_SECRETS_ONLY : new Gate(), (text) => {
    text.split("\n").forEach((part, at) => {
      if (at || !line) line++;
      if (markersIn(part).length && lines.at(-1) !== line) lines.push(line);
    });
    characters += text.length;
    write(text);
  });
  const report = await readDocument(name, file, stream.push, contentType);
  stream.end();
  if (report.problem || !lines.length) return report;
  const markedLines = describe(lines);
  const warning = `A marker stands in place of a secret on ${markedLines}.`;
  return { ...report, characters, markedLines, warnings: [...report.warnings, warning] };
}
