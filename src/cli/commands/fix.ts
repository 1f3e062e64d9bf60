import { read } from "../../client/client.ts";
import { describeEstimate } from "../../rules/core/estimate.ts";
import { command } from "../command.ts";
import { NO_WAIT_FLAG } from "../launch.ts";
import { TO_RESTART } from "../permissions.ts";
import {
  ACKNOWLEDGE_FLAGS,
  flagsFor,
  LIMIT_FLAGS,
  membersFrom,
  SEAT_FLAGS,
  settingsFrom,
} from "../settings_flags.ts";
import { dim } from "../terminal.ts";

export const fixCommand = command({
  name: "fix",
  args: "ID [FINDING...]",
  summary: "Have the council fix a review's findings, with their proofs among its checks",
  details: "It takes all that stand, unless you name some, such as f1 f3. " +
    "Your files change only on moot apply.",
  flags: {
    "note": { value: "TEXT", help: "Tell the implementer more" },
    ...SEAT_FLAGS,
    ...flagsFor(["drafter", "floor", "revisions", "level", "network", "checks", "implementLimit"]),
    "acknowledge-full-access": ACKNOWLEDGE_FLAGS["acknowledge-full-access"],
    ...LIMIT_FLAGS,
    ...NO_WAIT_FLAG,
  },
  keeps: TO_RESTART,
  async run(context, [review, ...findings], flags) {
    const json = {
      findings,
      note: flags.note,
      council: flags.council,
      members: membersFrom(flags.members),
      settings: settingsFrom(flags),
      acknowledgeFullAccess: flags["acknowledge-full-access"],
    };
    const { id, url, seats, estimate, fromRepository } = await context.withKeys((api) =>
      read(api.meetings[":id"].fix.$post({ param: { id: review }, json }))
    );
    for (const warning of estimate.warnings) context.warn(warning);
    context.note(`Meeting ${id}: ${seats.map(({ name }) => name).join(", ")}`);
    for (const line of fromRepository) context.note(line);
    context.note(dim(`${describeEstimate(estimate)}\n${url}\n`));
    return await (await import("../waiting.ts")).waitUnless(flags["no-wait"], context, id);
  },
});
