import { variables } from "../../host/environment.ts";
import { Refusal } from "../../rules/core/refusal.ts";
import type { Trace } from "../trace.ts";
import type { CliAdapter, CliCall, CliType } from "./adapter.ts";
import { claude } from "./claude.ts";
import { codex } from "./codex.ts";
import { findProgram, openWorkdir, type Workdir } from "./program.ts";
import { tracedProgram } from "./traced.ts";

export const ADAPTERS: Record<CliType, CliAdapter> = { codex, claude };

/** For a question to the CLI that needs no model. */
const QUESTION_MS = 20_000;

export const installCommand = (adapter: CliAdapter): string =>
  `\`npm install -g ${adapter.npmPackage}@latest\``;

/** `home` has the variables that give the CLI another home than the owner's. */
export async function cliCallIn(
  type: CliType,
  place: Workdir,
  trace?: Trace,
  home?: Record<string, string>,
): Promise<CliCall> {
  const adapter = ADAPTERS[type];
  const program = await findProgram(type);
  if (!program) {
    const advice = `Run ${installCommand(adapter)}.`;
    throw new Refusal("unavailable", `${adapter.label} is not installed. ${advice}`);
  }
  const { workdir, run } = tracedProgram(program, place, trace);
  return {
    workdir,
    run: (launch) =>
      run({
        ...launch,
        signal: launch.signal ?? AbortSignal.timeout(QUESTION_MS),
        env: { ...variables([adapter.homeVariable]), ...home, ...launch.env },
      }),
  };
}

export async function openCliCall(type: CliType): Promise<CliCall & AsyncDisposable> {
  await using stack = new AsyncDisposableStack();
  const call = await cliCallIn(type, stack.use(await openWorkdir()));
  const owned = stack.move();
  return { ...call, [Symbol.asyncDispose]: () => owned.disposeAsync() };
}
