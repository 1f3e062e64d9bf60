// The scripted review. Its words and its code are fixed, but its quotes are really looked up, and
// its proof is really run, in the sandbox. It needs neither git nor a folder of the owner's.
import { mkdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import demo from "../../../data/demo/review.json" with { type: "json" };
import { workFolder } from "../../host/folders.ts";
import { scriptedSeat, withBlock } from "../../members/scripted.ts";
import { readMove } from "../../prompts/meeting/moves.ts";
import { DEFAULT_SETTINGS } from "../../rules/core/defaults.ts";
import { Refusal } from "../../rules/core/refusal.ts";
import type { WorkspaceFacts } from "../../rules/core/workspace.ts";
import type { Move, StepName } from "../../rules/meeting/events.ts";
import type { Meeting } from "../../rules/meeting/state.ts";
import { newlyRead } from "../../rules/review/coverage.ts";
import { diffSections } from "../../rules/review/diff_sections.ts";
import type { Proof, ProofResult } from "../../rules/review/events.ts";
import { proofsDue } from "../../rules/review/ledger.ts";
import { reviewTitle } from "../../rules/review/title.ts";
import type { Store } from "../../store/store.ts";
import { hostView } from "../../workspace/denials.ts";
import { keepDiff } from "../../workspace/diffs.ts";
import { realLocation } from "../../workspace/paths.ts";
import { fileFinder } from "../../workspace/quoted_code.ts";
import { runInBoundary } from "../../workspace/sandbox.ts";
import { removeTree } from "../../workspace/write/checkout.ts";
import type { Particulars } from "../convene.ts";
import type { Driver } from "../driver.ts";

/** Each file whole, with a diff's mark before each line. */
const FILES: Record<string, string[]> = demo.files;
const PATHS = Object.keys(FILES);
const REPLIES: Record<string, { prose: string[]; fields: object }> = demo.replies;

type Side = "base" | "change";

const linesOf = (path: string, side: Side): string[] =>
  FILES[path].filter((line) => line[0] !== (side === "base" ? "+" : "-"))
    .map((line) => line.slice(1));

const textOf = (path: string, side: Side): string => `${linesOf(path, side).join("\n")}\n`;

const DIFF = PATHS.flatMap((path) => [
  `diff --git a/${path} b/${path}`,
  `--- a/${path}`,
  `+++ b/${path}`,
  `@@ -1,${linesOf(path, "base").length} +1,${linesOf(path, "change").length} @@`,
  ...FILES[path],
]).map((line) => `${line}\n`).join("");

export async function demoReview(folder: string): Promise<Particulars> {
  const diff = await keepDiff(folder, "change.diff", { text: DIFF, files: PATHS, withheld: [] });
  const workspace: WorkspaceFacts = {
    path: "climbing-gym",
    origin: null,
    head: null,
    branch: "compress-backups",
    dirty: false,
    exclude: [],
    include: [],
    withheld: [],
    log: [],
    change: { base: "main", diff },
  };
  return {
    procedure: "meeting",
    brief: demo.brief,
    subject: reviewTitle("changes", workspace),
    seats: demo.perspectives.map((perspective, position) => scriptedSeat(position, perspective)),
    settings: { ...DEFAULT_SETTINGS, level: "read-only", failOn: "high" },
    council: null,
    workspace,
    playbook: "changes",
    review: true,
    from: null,
  };
}

function lookUpQuotes({ findings = [], rulings = [] }: Move): void {
  for (const code of [...findings, ...rulings.flatMap(({ evidence }) => evidence)]) {
    const lines = diffSections(DIFF, PATHS)[PATHS.indexOf(code.file)].lines;
    const find = fileFinder([textOf(code.file, "change")], lines);
    code.found = find(code.quote, code.line) ?? code.found;
  }
}

export function demoReviewDriver({ dataDir }: Store, { id }: Meeting): Driver<Meeting> {
  const root = realLocation(join(workFolder(dataDir), id));

  async function runOn(side: Side, { files, command }: Proof, signal: AbortSignal) {
    const folder = join(root, side);
    const code = PATHS.map((path) => ({ path, content: textOf(path, side) }));
    for (const { path, content } of [...code, ...files]) {
      await mkdir(dirname(join(folder, path)), { recursive: true, mode: 0o700 });
      await writeFile(join(folder, path), content);
    }
    const place = { folder, scratch: `${folder}-scratch`, ...hostView(dataDir, folder) };
    const limits = { level: "read-only" as const, denyWrite: [], network: false, shell: true };
    return await runInBoundary({ ...place, ...limits }, command, { signal });
  }

  async function prove(proof: Proof, stop: AbortSignal): Promise<ProofResult> {
    const { command } = proof;
    await removeTree(root);
    try {
      const { code, output } = await runOn("change", proof, stop);
      const base = await runOn("base", proof, stop);
      return { command, exitCode: code, baseExitCode: base.code, output, notRun: null };
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return { command, exitCode: null, baseExitCode: null, output: "", notRun: error.message };
    }
  }

  return {
    opening: [],
    question(meeting, seat, step: StepName) {
      const round = step === "floor" ? meeting.floor.cycles + 1 : 1;
      const { prose, fields } = REPLIES[`${step} ${round} ${seat.id}`];
      const diff = meeting.workspace?.change?.diff ?? null;
      return {
        prompt: { system: "", blocks: [], tail: `Step: ${step}` },
        promptTokens: 0,
        unread: [],
        seconds: meeting.settings.turnLimit,
        research: false,
        tools: [],
        script: () => withBlock(prose.join("\n\n"), fields),
        filesRead: () => Promise.resolve(newlyRead(meeting, seat.id, diff, PATHS)),
        read(reply) {
          const reading = readMove(step, true, reply);
          if (reading.move) lookUpQuotes(reading.move);
          return reading;
        },
      };
    },
    async perform({ ledger }, _step, stop) {
      const [{ finding, proof }] = proofsDue(ledger);
      const result = await prove(proof, stop);
      return stop.aborted ? [] : [{ type: "proved", results: [{ finding, ...result }] }];
    },
    close: () => removeTree(root),
  };
}
