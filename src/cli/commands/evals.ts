import { read } from "../../client/client.ts";
import { DEFAULT_FIXES, refuseLargeQuestionFile } from "../../contract/eval_limits.ts";
import { messageOf } from "../../lib/errors.ts";
import { describeEstimate } from "../../rules/core/estimate.ts";
import { Refusal } from "../../rules/core/refusal.ts";
import { sizeOfEval } from "../../contract/eval_words.ts";
import { type Command, command } from "../command.ts";
import { NO_WAIT_FLAG, warnOf } from "../launch.ts";
import { TO_RESTART } from "../permissions.ts";
import { LIMIT_FLAGS, membersFrom, SEAT_FLAGS, settingsFrom } from "../settings_flags.ts";

async function questionFile(path: string): Promise<{ name: string; base64: string }> {
  const source = path === "-" ? Deno.stdin : await Deno.open(path);
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  let size = 0;
  for await (const chunk of source.readable) {
    refuseLargeQuestionFile(size += chunk.length);
    chunks.push(chunk);
  }
  const name = path === "-" ? "Standard input" : path.replace(/^.*[/\\]/, "");
  return { name, base64: (await new Blob(chunks).bytes()).toBase64() };
}

export const evalCommand: Command = command({
  name: "eval",
  args: "[FILE]",
  summary: "Measure a council on questions with known answers, or on past bugs",
  details:
    "FILE is JSON lines or CSV, with question, answer, and optional options and topic. With --repo, members review the reverse of past bug fixes instead. It shows the cost and asks first. Limits are for the whole eval, whose time limit is a day unless you set one.",
  flags: {
    repo: { value: "PATH", help: "Review this repository's past bugs, in place of a file" },
    commits: { value: "N", number: true, help: `How many of its fixes to take (${DEFAULT_FIXES})` },
    ...SEAT_FLAGS,
    judge: { value: "CONNECTION", help: "Who groups answers without options (the first juror)" },
    debate: { negatable: true, help: "Whether a split jury has a second round (it has)" },
    meeting: { help: "Put each question to a meeting too" },
    parallel: {
      value: "N",
      number: true,
      help: "How many at once (8, or 2 with a coding CLI or --repo)",
    },
    ...LIMIT_FLAGS,
    ...NO_WAIT_FLAG,
  },
  keeps: TO_RESTART,
  async run(context, [path], flags) {
    const { council, judge, debate, meeting, parallel, commits } = flags;
    const repo = flags.repo && context.folder(flags.repo);
    const file = path === undefined ? undefined : await questionFile(path).catch((error) => {
      if (error instanceof Refusal) throw error;
      throw new Refusal("invalid", `Cannot read ${path}: ${messageOf(error)}`);
    });
    const members = membersFrom(flags.members);
    const limits = settingsFrom(flags);
    const json = {
      file,
      repo,
      commits,
      members,
      council,
      judge,
      debate,
      meeting,
      parallel,
      limits,
    };
    const preview = await context.withKeys((api) => read(api.evals.preview.$post({ json })));
    const { jurors, estimate } = preview;
    const { bugName } = await import("../../rules/eval/words.ts");
    for (const fix of preview.commits) context.note(bugName(fix));
    warnOf(context, estimate.warnings);
    const names = jurors.map(({ name }) => name).join(", ");
    const forecast = `${sizeOfEval(preview)} for ${names}. ${describeEstimate(estimate)}.`;
    context.confirm(forecast);
    if (context.flags.yes) context.note(forecast);
    const { id, url } = await context.withKeys((api) => read(api.evals.$post({ json })));
    context.note(`Eval ${id}: ${url}\n`);
    return await (await import("../waiting.ts")).waitUnless(flags["no-wait"], context, id);
  },
});
