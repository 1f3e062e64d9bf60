import { variables } from "../../host/environment.ts";
import { Refusal } from "../../rules/core/refusal.ts";
import type { Trace } from "../trace.ts";
import type { CliAdapter, CliCall, CliType } from "./adapter.ts";
import { claude } from "./claude.ts";
import { codex } from "./codex.ts";
import { findProgram, openWorkdir } from "./program.ts";
import { tracedProgram } from "./traced.ts";

export const ADAPTERS: Record<CliType, CliAdapter> = { codex, claude };

/** For a question to the CLI that needs no model. */
const QUESTION_MS = 20_000;

export const installCommand = (adapter: CliAdapter): string =>
  `\`npm install -g ${adapter.npmPackage}@latest\``;

export async function openCliCall(
  type: CliType,
  trace?: Trace,
): Promise<CliCall & AsyncDisposable> {
  const adapter = ADAPTERS[type];
  const program = await findProgram(type);
  if (!program) {
    const advice = `Run ${installCommand(adapter)}.`;
    throw new Refusal("unavailable", `${adapter.label} is not installed. ${advice}`);
  }
  const { workdir, run } = tracedProgram(program, await openWorkdir(), trace);
  return {
    workdir,
    run: (launch) =>
      run({
        ...launch,
        signal: launch.signal ?? AbortSignal.timeout(QUESTION_MS),
        env: { ...variables([adapter.homeVariable]), ...launch.env },
      }),
    [Symbol.asyncDispose]: workdir[Symbol.asyncDispose],
  };
}
