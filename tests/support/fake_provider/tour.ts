// The script for trying Moot by hand: it has something to show in each kind of meeting.
import { argument, reply } from "./scripts.ts";

/** Jurors split over any options, a review finds something, and an implementer writes a file. */
export function tour(request) {
  const { step, tools, toolResults, candidate } = request;
  const mayUse = (tool) => tools.includes(tool) && !toolResults.length;
  if (step === "opening" && mayUse("list_files")) return { toolCalls: [{ name: "list_files" }] };
  if (step === "draft" && mayUse("write_file")) {
    const input = { path: "BACKUPS.md", content: `Backup plan, version ${candidate}.\n` };
    return { toolCalls: [{ name: "write_file", input }] };
  }
  return { text: choice(request) ?? finding(request) ?? argument(request) };
}

function choice({ seat, text }) {
  const listed = text.match(/must be one of these, copied exactly: (".*")\./)?.[1];
  if (!listed) return undefined;
  const position = JSON.parse(`[${listed}]`)[seat === "C" ? 1 : 0];
  const reasons = ["The script says so."];
  return reply(`I choose ${position}.`, { position, reasons, rebuttal: "Nothing moves me." });
}

/** Quotes the first line that the change under review adds. */
function finding({ step, seat, text, review }) {
  const added = text.match(/^\+\+\+ b\/(.+)\n@@ \S+ \+(\d+).*\n((?:[ -].*\n)*)\+(.+)/m);
  if (!review || step !== "opening" || seat !== "A" || !added) return undefined;
  const [, file, start, before, quote] = added;
  const line = Number(start) + (before.match(/^ /gm)?.length ?? 0);
  return reply("The change has one scripted finding.", {
    findings: [{ title: "This line has no test", severity: "low", file, line, quote }],
    unexamined: ["Everything else"],
  });
}
