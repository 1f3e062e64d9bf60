import { read } from "../../client/client.ts";
import { type Command, command } from "../command.ts";
import { NO_WAIT_FLAG } from "../launch.ts";
import { TO_RESTART } from "../permissions.ts";
import {
  ACKNOWLEDGE_FLAGS,
  acknowledgementsFrom,
  flagsFor,
  settingsFrom,
} from "../settings_flags.ts";
import { bold, dim, TONES } from "../terminal.ts";

const LINE_STYLES: [RegExp, (line: string) => string][] = [
  [/^diff /, bold],
  [/^\+/, TONES.good],
  [/^-/, TONES.bad],
  [/^@@/, dim],
];

const coloured = (diff: string): string =>
  diff.trimEnd().split("\n")
    .map((line) => LINE_STYLES.find(([pattern]) => pattern.test(line))?.[1](line) ?? line)
    .join("\n");

const MOVED_FLAG = {
  path: { value: "FOLDER", help: "Where the repository is now, if it has moved" },
} as const;

export const candidateCommands: Command[] = [
  command({
    name: "diff",
    args: "ID",
    summary: "Show the candidate's change",
    details: "Redirected to a file or a pipe, it is a patch for git apply.",
    async run(context, [id]) {
      const meeting = (await context.api()).meetings[":id"];
      if (context.flags.json || Deno.stdout.isTerminal()) {
        const diff = await (await meeting.diff.$get({ param: { id } })).text();
        return context.result({ diff }, () => coloured(diff));
      }
      const patch = await meeting.patch.$get({ param: { id } });
      await patch.body?.pipeTo(Deno.stdout.writable, { preventClose: true }).catch((error) => {
        if (!(error instanceof Deno.errors.BrokenPipe)) throw error;
      });
    },
  }),
  command({
    name: "apply",
    args: "ID",
    summary: "Merge the candidate's commit into your branch",
    details: "One that the council did not approve needs a confirmation. Nothing is pushed.",
    flags: MOVED_FLAG,
    async run(context, [id], flags) {
      const meeting = (await context.api()).meetings[":id"];
      const path = flags.path && context.folder(flags.path);
      const { commit, repository, branch } = await read(
        meeting.target.$get({ param: { id }, query: { path } }),
      );
      context.note(`Applying to ${branch}, in ${repository}.`);
      const applied = await context.confirming((confirmed) =>
        read(meeting.apply.$post({ param: { id }, json: { confirmed, commit, branch, path } }))
      );
      const merge = applied.merge.slice(0, 12);
      const outcome = applied.uncommitted
        ? "Like the work that it fixes, it is in your files and not committed. Nothing was staged."
        : `${branch} is now at ${merge}.`;
      context.result(applied, `Applied ${commit.slice(0, 12)}. ${outcome}`);
      if (applied.warning) context.warn(applied.warning);
    },
  }),
  command({
    name: "discard",
    args: "ID",
    summary: "Delete the candidate's branch and checkout",
    flags: MOVED_FLAG,
    async run(context, [id], flags) {
      const path = flags.path && context.folder(flags.path);
      const meeting = (await context.api()).meetings[":id"];
      const result = await context.confirming((confirmed) =>
        read(meeting.discard.$post({ param: { id }, json: { confirmed, path } }))
      );
      context.result(result, `Discarded moot/${result.id}.`);
    },
  }),
  command({
    name: "recheck",
    args: "ID",
    summary: "Run the checks again, on the candidate or the reviewed code",
    details: "If the results differ, the vote is taken again.",
    flags: {
      ...flagsFor(["checks", "network", "implementLimit", "timeLimit"]),
      "acknowledge-full-access": ACKNOWLEDGE_FLAGS["acknowledge-full-access"],
      ...NO_WAIT_FLAG,
    },
    keeps: TO_RESTART,
    async run(context, [id], flags) {
      const json = { recheck: true, changes: settingsFrom(flags), ...acknowledgementsFrom(flags) };
      const resumed = await context.withKeys((api) =>
        read(api.meetings[":id"].resume.$post({ param: { id }, json }))
      );
      const { waitUnless } = await import("../waiting.ts");
      return await waitUnless(flags["no-wait"], context, resumed.id);
    },
  }),
];
