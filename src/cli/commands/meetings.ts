import { read } from "../../client/client.ts";
import type { MeetingRequest } from "../../contract/meeting_requests.ts";
import { printable } from "../../lib/text.ts";
import { Refusal } from "../../rules/core/refusal.ts";
import { keysIn } from "../../rules/core/setting_keys.ts";
import { includedInFolder } from "../attachments.ts";
import { type Command, command, type Flags, type Values } from "../command.ts";
import type { Context } from "../context.ts";
import { launch, NO_WAIT_FLAG } from "../launch.ts";
import { TO_RESTART } from "../permissions.ts";
import { ATTACH_FLAGS } from "../piped_input.ts";
import {
  ACKNOWLEDGE_FLAGS,
  acknowledgementsFrom,
  flagsFor,
  LIMIT_FLAGS,
  membersFrom,
  SEAT_FLAGS,
  settingsFrom,
} from "../settings_flags.ts";
import { dim, isLiveTerminal } from "../terminal.ts";

const FLAGS = {
  ...SEAT_FLAGS,
  ...flagsFor(keysIn("procedure")),
  ...ATTACH_FLAGS,
  "from": { value: "ID", help: "Take a jury's question further" },
  "path": { value: "FOLDER", help: "A folder for members to work in" },
  "playbook": { value: "NAME", help: "A ready brief: see moot playbooks" },
  "base": { value: "REF", help: "Review the commits since this ref, and uncommitted work" },
  "exclude": {
    value: "PATH",
    repeatable: true,
    help: "Keep this from members, except at full access",
  },
  "focus": { value: "TEXT", help: "What to look at above all. It adds to the playbook" },
  "intent": { value: "TEXT", help: "What the change is meant to do" },
  "fresh": { help: "Search everything, and take nothing over from an earlier review" },
  "skip": {
    value: "PATTERN",
    repeatable: true,
    help: "Summarise these changed files, to save tokens",
  },
  "read": {
    value: "PATTERN",
    repeatable: true,
    help: "Send these, though they are lock, generated or vendored files",
  },
  ...flagsFor(keysIn("workspace")),
  ...ACKNOWLEDGE_FLAGS,
  ...LIMIT_FLAGS,
  ...NO_WAIT_FLAG,
} as const satisfies Flags;

function convene(
  context: Context,
  flags: Values<typeof FLAGS>,
  typed: string | undefined,
  target?: Partial<MeetingRequest["workspace"]>,
  finish?: (id: string, exit: number) => Promise<number>,
): Promise<number> {
  const { path, base, exclude, skip, playbook, council, from, focus, intent } = flags;
  const include = includedInFolder(flags.include, flags.attach);
  if (path === undefined && (base || exclude || skip || flags.read || include.length)) {
    throw new Refusal(
      "invalid",
      "--base, --exclude, --skip, --read and an --include that names no attachment need a folder. Give one with --path.",
    );
  }
  const json: MeetingRequest = {
    playbook,
    council,
    from,
    focus,
    intent,
    fresh: flags.fresh,
    ...acknowledgementsFrom(flags),
    members: membersFrom(flags.members),
    settings: settingsFrom(flags),
    workspace: path === undefined
      ? undefined
      : { path: context.folder(path), base, exclude, include, skip, read: flags.read, ...target },
  };
  const researches = json.settings?.research || json.settings?.deepResearch;
  // A preview takes the diff a second time, which is worth it only where someone can say no.
  const mayBeLarge = !!(playbook || base) && context.interactive && !context.flags.yes;
  return launch(context, flags, {
    typed,
    ...!playbook && !base && !from && { asks: { folder: json.workspace?.path } },
    finish,
    async preview(api) {
      if (!researches && !mayBeLarge) return;
      const { estimate } = await read(api.estimate.$post({ json }));
      return researches || estimate.parts ? estimate : undefined;
    },
    start: (api, brief, attachments) =>
      read(api.meetings.$post({ json: { ...json, brief, attachments } })),
    announce: ({ id, url, seats, title, fromRepository }, estimate) => [
      ...title ? [printable(title)] : [],
      `Meeting ${id}: ${seats.map(({ name }) => name).join(", ")}`,
      ...fromRepository,
      dim(`${estimate}\n${url}\n`),
    ],
  });
}

export const meetingCommands: Command[] = [
  command({
    name: "ask",
    args: "[BRIEF]",
    summary: "Hold a meeting, and print its verdict",
    details:
      "Piped input is attached, or is the brief if that is -. With --playbook or --from the brief may be left out.",
    flags: FLAGS,
    keeps: TO_RESTART,
    async run(context, [argument], flags) {
      if (argument === undefined && !flags.playbook && !flags.from) {
        throw new Refusal("invalid", 'The brief is missing. Usage: moot ask "Your question"');
      }
      const path = flags.path ?? (flags.playbook && ".");
      return await convene(context, { ...flags, path }, argument);
    },
  }),
  command({
    name: "review",
    args: "[RANGE] [PATH...]",
    summary: "Review a change, files or a folder, with findings that are checked",
    details:
      "With no target it takes uncommitted work or, if there is none, the branch's own commits. Paths narrow a change, and files named alone are reviewed whole.",
    flags: {
      staged: { help: "Review exactly what is staged" },
      commit: { value: "REV", help: "Review one commit" },
      range: { value: "A..B", help: "Review between two commits; A...B starts where they parted" },
      pr: { value: "NUMBER-OR-URL", help: "Review a GitHub pull request, without checking it out" },
      post: { help: "Post the review to that pull request, or update the one that is there" },
      brief: {
        value: "TEXT",
        help: "Your own brief, in place of the playbook's; - is standard input",
      },
      ...FLAGS,
    },
    keeps: TO_RESTART,
    async run(context, words, flags) {
      const { indexOfHook, namedIn } = await import("../review_paths.ts");
      const { path, ...named } = namedIn(context, words, flags);
      const { staged, commit, pr } = flags;
      const target = {
        staged,
        commit,
        pr,
        index: staged ? indexOfHook(context) : undefined,
        ...named,
      };
      const post = flags.post ? (await import("../posting.ts")).posting(context, flags) : undefined;
      const chosen = { playbook: "changes", ...flags, path };
      return await convene(context, chosen, flags.brief, target, post);
    },
  }),
  command({
    name: "demo",
    summary: "Play a scripted meeting, with no key and no cost",
    flags: { review: { help: "Play a code review, whose proof really runs" }, ...NO_WAIT_FLAG },
    keeps: ["read"],
    async run(context, _, flags) {
      const paced = isLiveTerminal(Deno.stderr) && !context.flags.quiet;
      const json = { paced, review: flags.review };
      const { id } = await read((await context.api()).demo.$post({ json }));
      context.note(`Meeting ${id}: a scripted demo. No model takes part.\n`);
      return await (await import("../waiting.ts")).waitUnless(flags["no-wait"], context, id);
    },
  }),
  command({
    name: "watch",
    args: "ID",
    summary: "Follow a meeting or jury to its end",
    keeps: ["read"],
    run: async (context, [id]) => (await import("../waiting.ts")).waitFor(context, id),
  }),
  command({
    name: "show",
    args: "ID",
    summary: "Print a result as it stands, and exit with its verdict's status",
    run: async (context, [id]) => (await import("../waiting.ts")).show(context, id),
  }),
];
