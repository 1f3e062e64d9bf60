import type { Meeting } from "../../rules/meeting/state.ts";
import type { Proved } from "../../rules/review/events.ts";
import { proofsDue } from "../../rules/review/ledger.ts";

export function proofsNotRun({ ledger }: Meeting): Proved {
  const results = proofsDue(ledger).map(({ finding, proof }) => ({
    finding,
    command: proof.command,
    exitCode: null,
    baseExitCode: null,
    output: "",
    notRun: "Moot cannot run proofs here.",
  }));
  return { type: "proved", results };
}
