import { read } from "../../client/client.ts";
import { plural } from "../../lib/format.ts";
import { Refusal } from "../../rules/core/refusal.ts";
import { type Command, command } from "../command.ts";

function rightFrom(word: string): boolean {
  const right = ["wrong", "right"].indexOf(word.trim().toLowerCase());
  if (right < 0) throw new Refusal("invalid", 'A meeting\'s outcome is "right" or "wrong".');
  return right === 1;
}

export const statsCommands: Command[] = [
  command({
    name: "outcome",
    args: "ID [OUTCOME]",
    summary: "Record how a verdict turned out",
    details:
      "For a jury, give the position that was right, or none. For a meeting: right or wrong.",
    flags: {
      clear: { help: "Take back the recorded outcome" },
      session: { value: "N", number: true, help: "Of a reconvened meeting (the latest)" },
    },
    async run(context, [id, given], { clear, session }) {
      if (!clear === (given === undefined)) {
        throw new Refusal(
          "invalid",
          "Give either the position that turned out right (for a meeting, right or wrong), or --clear.",
        );
      }
      const api = await context.api();
      const param = { id };
      const { procedure } = await read(api.meetings[":id"].labels.$get({ param }));
      if (procedure === "meeting") {
        const json = { right: clear ? null : rightFrom(given), session };
        const result = await read(api.meetings[":id"].outcome.$post({ param, json }));
        return context.result(result, clear ? "Cleared." : "Recorded. See `moot stats`.");
      }
      if (session !== undefined) throw new Refusal("invalid", "Only a meeting has sessions.");
      const { outcome } = api.juries[":id"];
      if (clear) return context.result(await read(outcome.$delete({ param })), "Cleared.");
      context.result(
        await read(outcome.$post({ param, json: { position: given } })),
        "Recorded. See the scoreboard with `moot weights`, or try `moot reflect`.",
      );
    },
  }),
  command({
    name: "stats",
    summary: "Show spending by month, model and repository, and each member's record",
    async run(context) {
      const { statsText } = await import("../stats_text.ts");
      const api = await context.api();
      let stats = await read(api.stats.$get());
      while (stats.pending) {
        context.note(`Reading the logs of ${plural(stats.pending, "more meeting")}…`);
        stats = await read(api.stats.$get());
      }
      context.result(stats, statsText(stats));
    },
  }),
];
