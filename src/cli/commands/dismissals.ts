import { read } from "../../client/client.ts";
import type { SavedDismissal } from "../../contract/dismissals.ts";
import { quoted, quotedUnlessPlain } from "../../lib/text.ts";
import { Refusal } from "../../rules/core/refusal.ts";
import { type Command, command } from "../command.ts";

const described = ({ file, line, title }: SavedDismissal): string =>
  `${quotedUnlessPlain(file)}${line ? `:${line}` : ""}: ${quoted(title)}`;

const listed = (dismissal: SavedDismissal): string =>
  [
    `${dismissal.id}  ${described(dismissal)}`,
    `Reason: ${quoted(dismissal.reason)}`,
    `${dismissal.finding} of review ${dismissal.review}, in ${
      quotedUnlessPlain(dismissal.repository)
    }`,
  ].join(`\n${" ".repeat(dismissal.id.length + 2)}`);

export const dismissalCommands: Command[] = [
  command({
    name: "dismiss",
    args: "ID FINDING",
    summary: "Keep a false finding aside in its repository, until its code changes",
    details: "It holds for later reviews. The review that you name keeps its verdict.",
    flags: { reason: { value: "TEXT", help: "Why it is false. Members will read this" } },
    async run(context, [id, finding], { reason }) {
      if (!reason) throw new Refusal("invalid", 'Say why it is false, with --reason "TEXT".');
      const { meetings } = await context.api();
      const json = { finding, reason };
      const dismissal = await read(meetings[":id"].dismissals.$post({ param: { id }, json }));
      context.result(
        dismissal,
        [
          `Dismissed ${dismissal.finding}, ${described(dismissal)}`,
          `Review ${dismissal.review} keeps its verdict. Review again for one without this finding.`,
          `To undo it: moot dismissals undo ${dismissal.id}`,
        ].join("\n"),
      );
    },
  }),
  command({
    name: "dismissals",
    args: "[PATH]",
    summary: "List dismissed findings: all, or those of a folder's repository",
    keeps: ["read"],
    async run(context, [folder]) {
      const query = { path: folder && context.folder(folder) };
      const all = await read((await context.api()).dismissals.$get({ query }));
      context.result(all, all.map(listed).join("\n") || "No finding is dismissed.");
    },
  }),
  command({
    name: "dismissals undo",
    args: "DISMISSAL",
    summary: "Let a dismissed finding count again",
    async run(context, [id]) {
      const { dismissals } = await context.api();
      const undone = await read(dismissals[":id"].$delete({ param: { id } }));
      context.result(undone, `From the next review on, this counts again: ${described(undone)}`);
    },
  }),
];
