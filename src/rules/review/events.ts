// What a review's log holds: findings as they were raised, rulings on them, and what proofs did.
import * as z from "zod";
import { CitedCommand } from "../core/cited_command.ts";
import { Severity } from "../core/workspace.ts";
import { FileLookup } from "./file_lookup.ts";

/** A quote from a file, with what Moot found on looking it up. */
export const CodeQuote = z.object({
  file: z.string(),
  line: z.number().nullable(),
  quote: z.string(),
  found: FileLookup,
});
export type CodeQuote = z.infer<typeof CodeQuote>;

/** A test that fails because of the fault. */
export const Proof = z.object({
  files: z.array(z.object({ path: z.string(), content: z.string() })),
  command: z.string(),
});
export type Proof = z.infer<typeof Proof>;

export const ProofResult = z.object({
  command: z.string(),
  exitCode: z.number().nullable().describe("On the reviewed code. Null if it did not finish"),
  baseExitCode: z.number().nullable().describe("Without the change. Null if it did not finish"),
  output: z.string(),
  notRun: z.string().nullable().describe("Why it was not run, or null"),
  notCounted: z.string().optional().describe("Why it reproduces nothing, despite its exit codes"),
  doubt: z.string().optional().describe("Why it may show less than its exit codes suggest"),
});
export type ProofResult = z.infer<typeof ProofResult>;

/** Release 0.1.0 stored no `why`, `fix` or `proof`. */
export const RaisedFinding = CodeQuote.extend({
  /** Given by a finder that mends a finding of its own. */
  id: z.string().optional(),
  title: z.string(),
  severity: Severity,
  why: z.string().optional(),
  fix: z.string().optional(),
  /** The lines that should stand in place of those quoted, where that is the whole fix. */
  replacement: z.string().optional(),
  proof: Proof.optional(),
});
export type RaisedFinding = z.infer<typeof RaisedFinding>;

export const RulingKind = z.enum(["confirm", "refute", "unsure", "duplicate"]);
export type RulingKind = z.infer<typeof RulingKind>;

export const Ruling = z.object({
  finding: z.string(),
  ruling: RulingKind,
  /** The finding that this one repeats. */
  of: z.string().nullable(),
  severity: Severity.nullable(),
  reason: z.string(),
  evidence: z.array(CodeQuote),
  commands: z.array(CitedCommand).optional(),
});
export type Ruling = z.infer<typeof Ruling>;

/** What any step of a review may add to the ledger. */
export const LedgerFields = z.object({
  findings: z.array(RaisedFinding),
  unexamined: z.array(z.string()),
  rulings: z.array(Ruling),
  withdraws: z.array(z.string()),
}).partial();
export type LedgerFields = z.infer<typeof LedgerFields>;

/** A proof that has no result here stays due. */
export const Proved = z.object({
  type: z.literal("proved"),
  results: z.array(ProofResult.extend({ finding: z.string() })),
});
export type Proved = z.infer<typeof Proved>;
