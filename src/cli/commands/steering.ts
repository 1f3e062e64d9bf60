import { read } from "../../client/client.ts";
import type { ResumeRequest, SeatingRequest } from "../../contract/meeting_requests.ts";
import { Refusal } from "../../rules/core/refusal.ts";
import { ADJUSTABLE_KEYS } from "../../rules/core/setting_keys.ts";
import { withAttachments } from "../attachments.ts";
import { type Command, command, type Values } from "../command.ts";
import { textFrom } from "../input.ts";
import { NO_WAIT_FLAG } from "../launch.ts";
import { TO_RESTART } from "../permissions.ts";
import { ATTACH_FLAGS, documentsFrom, inputCameLate } from "../piped_input.ts";
import {
  ACKNOWLEDGE_FLAGS,
  acknowledgementsFrom,
  flagsFor,
  settingsFrom,
} from "../settings_flags.ts";

/** The server reads a capital as a seat's letter first, even if a member has that name. */
const asName = (member: string): string => member.toLowerCase();

const SEATING_FLAGS = {
  replace: { value: "OLD=NEW", repeatable: true, help: "Seat another connection for a member" },
  excuse: { value: "MEMBER", repeatable: true, help: "Go on without a member" },
  drafter: { value: "MEMBER", help: "Have another member write the answer, anew" },
} as const;

function seatingFrom({ replace, excuse, drafter }: Values<typeof SEATING_FLAGS>): SeatingRequest {
  const each = (lists?: string[]) =>
    lists?.flatMap((list) => list.split(",")).map((item) => item.trim()).filter(Boolean);
  return {
    replace: each(replace)?.map((pair) => {
      const [member, connection, ...rest] = pair.split("=").map((name) => name.trim());
      if (member && connection && !rest.length) return { member: asName(member), connection };
      throw new Refusal("invalid", `--replace takes OLD=NEW: a member, then a connection.`);
    }),
    excuse: each(excuse)?.map(asName),
    drafter: drafter && asName(drafter),
  };
}

const ADJUST_FLAGS = {
  ...SEATING_FLAGS,
  ...flagsFor(ADJUSTABLE_KEYS),
  ...ACKNOWLEDGE_FLAGS,
  note: { value: "TEXT", help: "A message that the next speaker must answer" },
  ...NO_WAIT_FLAG,
} as const;

const adjustmentsFrom = (flags: Values<typeof ADJUST_FLAGS>): ResumeRequest => ({
  changes: settingsFrom({ ...flags, drafter: undefined }),
  ...seatingFrom(flags),
  ...acknowledgementsFrom(flags),
});

export const steeringCommands: Command[] = [
  command({
    name: "say",
    args: "ID TEXT",
    summary: "Speak in a meeting; the next speaker must answer",
    flags: ATTACH_FLAGS,
    keeps: ["read"],
    async run(context, [id, argument], flags) {
      const documents = await documentsFrom(context, flags, argument);
      const text = await textFrom(argument);
      const { messages } = (await context.api()).meetings[":id"];
      const result = await withAttachments(
        context,
        documents,
        (attachments) => read(messages.$post({ param: { id }, json: { text, attachments } })),
      );
      const when = result.status === "running"
        ? "after the running step"
        : `when it goes on (it is ${result.status})`;
      context.result(result, `The members will read that ${when}.`);
    },
  }),
  command({
    name: "pause",
    args: "ID",
    summary: "Pause once the running step is over",
    flags: { "no-wait": { help: "Return without waiting for that step" } },
    async run(context, [id], flags) {
      const api = await context.api();
      let result = await read(api.meetings[":id"].pause.$post({ param: { id } }));
      if (result.status === "running" && !flags["no-wait"]) {
        context.note("Waiting for the running step…");
        const { follow } = await import("../../client/follow.ts");
        for await (const { state, connected } of follow(api, id, { signals: false })) {
          if (!connected || state?.status !== "running") break;
        }
        result = await read(api.meetings[":id"].$get({ param: { id } }));
      }
      const advice = result.status === "complete"
        ? ""
        : ` Go on with \`moot resume ${result.id}\`.`;
      context.result(
        result,
        `It is ${result.status === "running" ? "pausing" : result.status}.${advice}`,
      );
    },
  }),
  command({
    name: "stop",
    args: "ID",
    summary: "End its calls and checks now; it can be resumed",
    async run(context, [id]) {
      const result = await read(
        (await context.api()).meetings[":id"].stop.$post({ param: { id } }),
      );
      const stopped = `Stopped. Go on with \`moot resume ${result.id}\`.`;
      context.result(result, result.status === "complete" ? "It had just closed." : stopped);
    },
  }),
  command({
    name: "resume",
    args: "ID",
    summary: "Do the missing work, with any adjustments",
    details: "Limits and --cycles are totals for the session, not additions.",
    flags: ADJUST_FLAGS,
    keeps: TO_RESTART,
    async run(context, [id], flags) {
      const json = {
        ...adjustmentsFrom(flags),
        note: flags.note,
      };
      const resumed = await context.withKeys((api) =>
        read(api.meetings[":id"].resume.$post({ param: { id }, json }))
      );
      return await (await import("../waiting.ts")).waitUnless(
        flags["no-wait"],
        context,
        resumed.id,
      );
    },
  }),
  command({
    name: "reconvene",
    args: "ID TEXT",
    summary: "Open a new session of a closed meeting, with a new instruction",
    flags: { ...ATTACH_FLAGS, ...ADJUST_FLAGS },
    keeps: TO_RESTART,
    async run(context, [id, argument], flags) {
      const documents = await documentsFrom(context, flags, argument);
      const instruction = [await textFrom(argument), flags.note].filter(Boolean).join("\n\n");
      const json = { ...adjustmentsFrom(flags), instruction };
      const opened = await withAttachments(
        context,
        documents,
        (attachments) =>
          context.withKeys((api) =>
            read(
              api.meetings[":id"].reconvene.$post({
                param: { id },
                json: { ...json, attachments },
              }),
            )
          ),
      );
      const exit = (await import("../waiting.ts")).waitUnless(flags["no-wait"], context, opened.id);
      return await inputCameLate(context, documents, opened.id, exit) ? 4 : await exit;
    },
  }),
];
