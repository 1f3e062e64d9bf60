import { read } from "../../client/client.ts";
import { type Command, command } from "../command.ts";
import { launch, NO_WAIT_FLAG } from "../launch.ts";
import { TO_RESTART } from "../permissions.ts";
import { ATTACH_FLAGS } from "../piped_input.ts";
import { LIMIT_FLAGS, membersFrom, SEAT_FLAGS, settingsFrom } from "../settings_flags.ts";
import { bold, clip, dim, isLiveTerminal, table } from "../terminal.ts";

const ruleText = (rule: { model: string; topic: string; multiplier: number }): string =>
  `${rule.model} | ${rule.topic} | ${rule.multiplier}`;

export const juryCommands: Command[] = [
  command({
    name: "jury",
    args: "QUESTION",
    summary: "Ask several models at once, and see the split",
    details:
      "Exit 0: a position won, which may be a no. 2: it was not the one in --expect. 5: a tie. 4: too few jurors answered. Piped input is attached, or is the question if that is -.",
    flags: {
      ...SEAT_FLAGS,
      "judge": {
        value: "CONNECTION",
        help: "Who groups the positions and sums up (the first juror)",
      },
      "option": { value: "TEXT", repeatable: true, help: "A position to choose from" },
      "expect": { value: "OPTION", help: "Exit 2 if another position wins" },
      "topic": { value: "TOPIC", help: "Whose weight rules apply (guessed from the question)" },
      "weight": { value: "RULE", repeatable: true, help: 'For this question alone: "juror | 1.5"' },
      "debate": { negatable: true, help: "Whether a split jury has a second round (it has)" },
      "via": { value: "AGENT", choices: ["hermes"], help: "Route the API connections through" },
      ...ATTACH_FLAGS,
      "demo": { help: "Simulate it, with no key and no cost" },
      ...LIMIT_FLAGS,
      ...NO_WAIT_FLAG,
    },
    keeps: TO_RESTART,
    run(context, [typed], flags) {
      const { council, judge, topic, debate, via } = flags;
      const paced = isLiveTerminal(Deno.stderr) && !context.flags.quiet;
      const json = {
        council,
        judge,
        topic,
        debate,
        via,
        members: membersFrom(flags.members),
        options: flags.option,
        expect: flags.expect,
        weights: flags.weight,
        limits: settingsFrom(flags),
        demo: flags.demo && (paced ? "paced" as const : true),
      };
      return launch(context, flags, {
        typed,
        ...!flags.demo && { asks: { options: flags.option } },
        start: (api, question, attachments) =>
          read(api.juries.$post({ json: { ...json, question, attachments } })),
        announce: ({ id, url }, estimate) =>
          flags.demo
            ? [`Simulated jury ${id}: ${url}`, ""]
            : [`Jury ${id}: ${url}`, dim(`${estimate}\n`)],
      });
    },
  }),
  command({
    name: "learn",
    args: "RULE",
    summary: "Weigh a juror's model more or less on a topic",
    details:
      'A rule is "juror | topic | multiplier", from 0.25 to 3: moot learn "claude | security | 1.5"',
    async run(context, [rule]) {
      const learnt = await read((await context.api()).weights.$post({ json: { rule } }));
      context.result(learnt, `Learnt: ${ruleText(learnt)}`);
    },
  }),
  command({
    name: "weights",
    summary: "List the weight rules, and each model's record by topic",
    async run(context) {
      const weights = await read((await context.api()).weights.$get());
      const scores = weights.scoreboard.map(({ topic, model, juries, dissents, right, wrong }) =>
        [topic, model, juries, dissents, right, wrong].map(String)
      );
      context.result(weights, () =>
        [
          weights.rules.map(ruleText).join("\n") ||
          "No rules: every juror weighs 1. Add one with `moot learn`.",
          weights.unused.length &&
          `No connection has ${weights.unused.join(", ")}, so those rules weigh nobody.`,
          scores.length &&
          table([["Topic", "Model", "Juries", "Dissents", "Right", "Wrong"].map(bold), ...scores]),
        ].filter(Boolean).join("\n\n"));
    },
  }),
  command({
    name: "weights remove",
    args: "JUROR [TOPIC]",
    summary: "Remove a weight rule",
    details: 'The rule may also be given as it is listed: "claude | security | 1.5".',
    async run(context, args) {
      const [juror, topic = ""] = args.flatMap((arg) => arg.split("|")).map((part) => part.trim());
      const api = await context.api();
      context.confirm(`This removes the rule for ${juror} on ${topic || "no topic"}.`);
      const removed = await read(api.weights.$delete({ query: { juror, topic } }));
      context.result(removed, `Removed: ${ruleText(removed)}`);
    },
  }),
  command({
    name: "reflect",
    summary: "Propose the jury's weights from outcomes and evals, for you to approve",
    async run(context) {
      const api = await context.api();
      const { proposal } = await read(api.reflection.$get());
      if (!proposal) {
        const nothing =
          "Nothing to propose. That takes outcomes or an eval that speak for other weights.";
        return context.result({ proposal, approved: false }, nothing);
      }
      const { rules, reason, evidence } = proposal;
      const rows = evidence.map(({ id, note, title }) => [id, note, clip(title, 60)]);
      const changes = rules.map((rule) => `${bold(ruleText(rule))} (now ${rule.current})`);
      const text = [...changes, reason, table(rows, "  ")].join("\n");
      const asking = context.interactive && !context.flags.yes;
      if (asking) context.warn(text);
      const approved = context.agrees("Approve these weights?");
      if (approved) await read(api.reflection.approval.$post({ json: { rules } }));
      else if (asking) await read(api.reflection.dismissal.$post());
      const decision = approved
        ? "Approved."
        : asking
        ? "Dismissed."
        : "Nothing has changed. Approve it with --yes.";
      context.result({ proposal, approved }, asking ? decision : `${text}\n${decision}`);
    },
  }),
];
