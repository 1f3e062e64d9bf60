import { ServerLog } from "../../calls/server_log.ts";
import { read } from "../../client/client.ts";
import { callOutcome, receivedText, sentText } from "../../contract/call_words.ts";
import type { CallDetail, CallSummary } from "../../contract/calls.ts";
import { serverLog } from "../../host/server_file.ts";
import { oneLine, printable } from "../../lib/text.ts";
import { Refusal } from "../../rules/core/refusal.ts";
import { type Command, command } from "../command.ts";
import { holdOnly } from "../permissions.ts";
import { bold, clip, dim, table, TONES } from "../terminal.ts";

const USUAL_LINES = 100;

const timeOf = ({ at }: CallSummary): string => new Date(at).toISOString().replace(/\.\d+/, "");

function callTable(calls: CallSummary[]): string {
  const heading = ["CALL", "TIME", "MEETING", "STEP", "CONNECTION", "TOOK", "OUTCOME"].map(dim);
  const rows = calls.map((call) => [
    bold(call.id),
    timeOf(call),
    call.meeting ?? "-",
    call.step,
    clip(call.connection, 24),
    `${(call.ms / 1000).toFixed(1)} s`,
    call.fault ? TONES.bad(callOutcome(call)) : callOutcome(call),
  ]);
  return table([heading, ...rows]);
}

function callText(call: CallDetail): string {
  const { id, connection, model, requestId, fault, transfers } = call;
  const facts = [
    `Call ${id} to ${connection} (${model}) at ${timeOf(call)}: ${callOutcome(call)}.`,
    ...requestId ? [`Request id: ${requestId}`] : [],
    ...fault ? [fault.message] : [],
  ];
  const parts = transfers.flatMap((transfer, index) => [
    `${bold(`Request ${index + 1} of ${transfers.length}`)}\n${printable(sentText(transfer))}`,
    `${bold(`Reply ${index + 1}`)}\n${printable(receivedText(transfer))}`,
  ]);
  return [facts.map(oneLine).join("\n"), ...parts.length ? parts : ["Nothing was sent."]]
    .join("\n\n");
}

export const diagnosisCommands: Command[] = [
  command({
    name: "logs",
    summary: "Print the end of the server's log, which has every failed call",
    details: "It needs no running server. `moot calls show CALL` has a call's request and reply.",
    flags: { lines: { value: "N", number: true, help: `How many lines (${USUAL_LINES})` } },
    run(context, _, { lines: count = USUAL_LINES }) {
      if (context.remote) {
        throw new Refusal(
          "invalid",
          "A server's log is read on its own machine, without MOOT_URL.",
        );
      }
      holdOnly(["read"]);
      if (!Number.isInteger(count) || count < 1) {
        throw new Refusal("invalid", `--lines takes a whole number from 1 up, not ${count}.`);
      }
      const path = serverLog(context.dataDir);
      const lines = new ServerLog(context.dataDir).lines().slice(-count).map(printable);
      context.result({ path, lines }, lines.join("\n"));
      if (!lines.length) context.note(`Nothing has been logged in ${path}.`);
    },
  }),
  command({
    name: "calls",
    summary: "List the latest calls to models, connections' tests included",
    flags: {
      meeting: { value: "ID", help: "Only this meeting's or jury's" },
      failed: { help: "Only those that failed" },
    },
    async run(context, _, { meeting, failed }) {
      const all = await read((await context.api()).calls.$get({ query: { meeting } }));
      const calls = all.filter(({ fault }) => !failed || fault && fault.kind !== "stopped");
      context.result(calls, calls.length ? callTable(calls) : "No such calls are kept.");
    },
  }),
  command({
    name: "calls show",
    args: "[CALL]",
    summary: "Print a call's exact requests and replies, without keys",
    details: "Without CALL, the last one. It holds the whole prompt: read it before you share it.",
    async run(context, [id = "last"]) {
      const call = await read((await context.api()).calls[":id"].$get({ param: { id } }));
      context.result(call, () => callText(call));
    },
  }),
];
