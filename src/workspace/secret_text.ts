// A workspace's diffs, files and check output, through the gate.
import type { Diff } from "../rules/core/workspace.ts";
import type { Gate } from "../security/secrets/gate.ts";
import { type GatedStream, gatedStream } from "../security/secrets/stream.ts";
import { pathsInHeader } from "./diff_stream.ts";
import { keepDiff, type TakenDiff } from "./diffs.ts";
import type { Versions } from "./reviewed.ts";
import { includedBy, type PathRules } from "./withheld.ts";
import type { Workspace } from "./workspace.ts";

/** Also gives the files in whose part of the diff a secret stood. */
export function hideInDiff(
  diff: string,
  gate: Gate,
  rules: PathRules,
): { text: string; secrets: string[] } {
  const included = includedBy(rules);
  const secrets: string[] = [];
  const sections = diff.split(/(?<=\n)(?=diff --git )/).map((section) => {
    const [header, firstHunk] = section.split("\n@@", 2);
    const file = firstHunk && pathsInHeader(header.split("\n")).path;
    if (file && included(file)) gate.allow(section);
    const hidden = gate.hide(section);
    if (file && hidden !== section) secrets.push(file);
    return hidden;
  });
  return { text: sections.join(""), secrets };
}

export async function keepHiddenDiff(
  meetingFolder: string,
  name: string,
  taken: TakenDiff,
  { gate, rules }: { gate: Gate; rules: PathRules },
): Promise<Diff> {
  const { text, secrets } = hideInDiff(taken.text, gate, rules);
  const diff = await keepDiff(meetingFolder, name, { ...taken, text });
  return secrets.length ? { ...diff, secrets } : diff;
}

/** Quotes are looked up in the files as members saw them. */
export const throughGate = (versions: Versions, gate: Gate): Versions => async (path) =>
  (await versions(path)).map((text) => gate.hide(text));

export function gatedChecks(check: Workspace["check"], gate: Gate): Workspace["check"] {
  return async function* (commit, commands, signal, onOutput) {
    let stream: GatedStream | undefined;
    const results = check(commit, commands, signal, (command, text) => {
      stream ??= gatedStream(gate, (hidden) => onOutput(command, hidden));
      stream.push(text);
    });
    for await (const result of results) {
      stream?.end();
      stream = undefined;
      yield { ...result, output: gate.hide(result.output) };
    }
  };
}
