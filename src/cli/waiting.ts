// Follows a meeting or jury to its end, and prints its result.
import { read, Unreachable } from "../client/client.ts";
import { follow } from "../client/follow.ts";
import { trackRecordLines } from "../contract/stats_words.ts";
import { runningServer } from "../host/server_file.ts";
import { reportOf } from "../reports/reports.ts";
import { isLive } from "../rules/core/log.ts";
import { Refusal } from "../rules/core/refusal.ts";
import type { Proceeding } from "../rules/procedures.ts";
import { adviceOn } from "./advice.ts";
import type { Context } from "./context.ts";
import { layoutOf } from "./layout.ts";
import { holdOnly } from "./permissions.ts";
import { Progress } from "./progress.ts";
import { reportText } from "./report_text.ts";
import { isLiveTerminal } from "./terminal.ts";

/** How long a server elsewhere may be out of reach. */
const PATIENCE_MS = 20_000;

/** `sessions` says which of a reconvened meeting's to print. */
async function printResult(
  context: Context,
  state: Proceeding,
  sessions: "all" | "latest",
): Promise<number> {
  const api = await context.api();
  const result = await read(api.meetings[":id"].$get({ param: { id: state.id } }));
  const report = reportOf(state);
  const earlier = sessions === "all" ? report.earlier : [];
  const advice = [result.url, ...adviceOn(state, report.exit)];
  const standfirst = [...report.standfirst, ...trackRecordLines(result)];
  context.result(result, await reportText({ ...report, standfirst, earlier }, advice));
  return report.exit;
}

/** Prints the result as it stands, and returns the verdict's exit status. */
export async function show(context: Context, id: string): Promise<number> {
  for await (const { state } of follow(await context.api(), id, { signals: false })) {
    if (state) return await printResult(context, state, "all");
    break;
  }
  throw new Unreachable(context.remote?.origin ?? context.dataDir);
}

/** Shows progress until it stops, then prints the result and returns its exit status. */
export async function waitFor(context: Context, id: string): Promise<number> {
  const progress = context.flags.quiet ? null : new Progress(await layoutOf(Deno.stderr));
  Deno.addSignalListener("SIGINT", () => {
    progress?.clear();
    context.warn(
      `\nIt goes on without you. Pick it up with \`moot watch ${id}\`, or end it with \`moot stop ${id}\`.`,
    );
    Deno.exit(130);
  });
  const signals = !!progress && isLiveTerminal(Deno.stderr);
  const api = await context.api();
  // From here on it handles what models wrote, and reads only to see that its server lives.
  holdOnly(["net", "read"]);
  const localPid = () => runningServer(context.dataDir)?.pid;
  const pid = localPid();
  let lostAt: number | undefined;
  for await (const { state, live, connected } of follow(api, id, { signals })) {
    if (state) progress?.show(state, live);
    if (state && !isLive(state.status)) {
      progress?.finish();
      return await printResult(context, state, "latest");
    }
    lostAt = connected ? undefined : lostAt ?? Date.now();
    if (!lostAt) continue;
    if (context.remote ? Date.now() - lostAt > PATIENCE_MS : !pid || localPid() !== pid) break;
  }
  progress?.clear();
  throw new Refusal(
    "unavailable",
    context.remote
      ? `${context.remote.origin} no longer answers. The meeting may be going on: pick it up with \`moot watch ${id}\`.`
      : `The server stopped. Nothing recorded is lost: go on with \`moot resume ${id}\`.`,
  );
}

/** For a command that has set something going: waits, or with --no-wait says how to. */
export async function waitUnless(
  noWait: boolean | undefined,
  context: Context,
  id: string,
): Promise<number> {
  if (!noWait) return await waitFor(context, id);
  const result = await read((await context.api()).meetings[":id"].$get({ param: { id } }));
  context.result(result, id);
  context.note(`Follow it with \`moot watch ${id}\`, or at ${result.url}`);
  return 0;
}
