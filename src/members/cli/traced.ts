import type { Invocation } from "../../host/self.ts";
import type { Trace } from "../trace.ts";
import type { CliCall } from "./adapter.ts";
import { type Launch, runInWorkdir, type Workdir } from "./program.ts";

/** A program in its workdir. Any trace gets the files written for it, and each run. */
export function tracedProgram(program: Invocation, workdir: Workdir, trace?: Trace): CliCall {
  const run = (launch: Launch) => runInWorkdir(program, workdir, launch);
  if (!trace) return { workdir, run };
  const file = (name: string, text: string): Promise<string> => {
    trace.file(name, text);
    return workdir.file(name, text);
  };
  return { workdir: { ...workdir, file }, run: (launch) => trace.program(run, program, launch) };
}
