// What a proof's result means.
import type { Proof, ProofResult } from "./events.ts";

export const proofNotRun = ({ command }: Proof, reason: string): ProofResult => ({
  command,
  exitCode: null,
  baseExitCode: null,
  output: "",
  notRun: reason,
});
