// Runs proofs and a review's checks, in throwaway copies of the reviewed code, its base or a fix.
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { withoutProjectChecks } from "../../rules/core/project_checks.ts";
import { messageOf } from "../../lib/errors.ts";
import type { CheckResult, Commit } from "../../rules/core/workspace.ts";
import { nameSome } from "../../rules/meeting/left_out.ts";
import type { Proof, ProofResult } from "../../rules/review/events.ts";
import { type ProofOfFile, reproduces } from "../../rules/review/ledger.ts";
import { proofNotRun } from "../../rules/review/proofs.ts";
import type { Gate } from "../../security/secrets/gate.ts";
import { git, type Repo, splitNames } from "../git.ts";
import { readBytes } from "../open_file.ts";
import { scanFolder } from "../scan.ts";
import { searchForSecrets } from "../secret_files.ts";
import { assertRestored, type Restored, reviewedTree, withoutSecretsIn } from "../snapshot.ts";
import { stagePaths, treeWith } from "../trees.ts";
import { withheldBy } from "../withheld.ts";
import type { WorkspacePlan } from "../workspace.ts";
import { type Bench, runCheck, runChecks } from "../write/bench.ts";
import { removeTree, workOf } from "../write/checkout.ts";
import { isInstalled } from "../write/dependencies.ts";
import { CodeCopy, type CodeSource } from "./code_copy.ts";
import { makeCodeStore } from "./code_store.ts";
import { assertWellFormed, layProofFiles } from "./proof_files.ts";
import { FLAKY, isSource, rewriteFiles, type TrialOutcome, trialsFor } from "./trials.ts";

const NO_RULES = { exclude: [], include: [] };
const BASE_OUTPUT_KEPT = 2000;

type Outcome = Pick<CheckResult, "exitCode" | "output">;

interface Code extends Restored {
  store: Repo;
}

/** Code to run a proof on. */
interface Side {
  tree: string;
  /** The proof's files replace any of the same name. */
  isFix?: boolean;
  /** Changes the copy first. */
  edit?(root: string): Promise<void>;
}

export const copiesFolder = (plan: WorkspacePlan): string => join(workOf(plan), "copies");

export class Prover {
  #store: Promise<Repo> | undefined;
  #reviewed: Promise<Code> | undefined;
  /** Trees with their secrets hidden, by the tree or commit that they were made from. */
  #hidden = new Map<string, Promise<string>>();
  #idle: CodeCopy[] = [];

  constructor(
    private plan: WorkspacePlan,
    private repo: Repo | null,
    private source: CodeSource,
    private gate: Gate,
  ) {}

  async prove(proof: ProofOfFile, signal: AbortSignal): Promise<ProofResult> {
    const { command } = proof;
    try {
      assertWellFormed(proof);
      const { tree, head, lacking } = await this.#code();
      const { change } = this.plan.facts;
      const base = change && !change.whole && (change.fork?.commit ?? head);
      const sides = base ? [{ tree }, { tree: base }] : [{ tree }];
      const [changed, before] = await this.#run(sides, proof, signal);
      const output = [changed.output, ...this.#notes(changed, before, lacking)].join("\n");
      const baseExitCode = before?.exitCode ?? null;
      const result = { command, exitCode: changed.exitCode, baseExitCode, output, notRun: null };
      return base && reproduces(result)
        ? { ...result, ...await this.#tryAgain(proof, base, signal) }
        : result;
    } catch (error) {
      return proofNotRun(proof, this.gate.hide(messageOf(error)));
    }
  }

  /** What more can be said against a proof that failed only with the change. */
  async #tryAgain(proof: ProofOfFile, base: string, signal: AbortSignal): Promise<TrialOutcome> {
    const said: TrialOutcome = {};
    const { store, tree } = await this.#code();
    const listing = ["diff-tree", "-r", "--no-renames", "--name-only", "-z", base, tree];
    const sources = splitNames(await git(store, listing)).filter(isSource);
    for (const trial of trialsFor(isSource(proof.file) && sources.length > 0)) {
      const edit = (root: string) => rewriteFiles(root, sources, trial);
      const outcomes = await this.#run([{ tree }, { tree: base, edit }], proof, signal)
        .catch((error) => signal.aborted ? [] : Promise.reject(error));
      if (signal.aborted) return { notCounted: "The time ran out before it could be run again." };
      const [changed, before] = outcomes;
      if (!changed.exitCode) return FLAKY;
      if ((before.exitCode === 0) !== trial.basePasses) Object.assign(said, trial.otherwise);
    }
    return said;
  }

  async retest(commit: Commit | null, proof: Proof, signal: AbortSignal): Promise<CheckResult> {
    const began = performance.now();
    const run = async () =>
      await this.#run(
        [{ tree: commit?.id ?? (await this.#code()).tree, isFix: true }],
        proof,
        signal,
      );
    const [outcome] = await run()
      .catch((error) => [{ exitCode: null, output: this.gate.hide(messageOf(error)) }]);
    return {
      command: proof.command,
      ...outcome,
      durationMs: Math.round(performance.now() - began),
    };
  }

  /** The owner's own commands, so they see the code's secrets and its history. */
  check(
    commands: string[],
    signal: AbortSignal,
    onOutput: (command: string, text: string) => void,
  ): AsyncIterable<CheckResult> {
    const prepare = async () => {
      const code = await this.#code();
      assertRestored(code);
      const { store, tree, head } = code;
      if (head) await git(store, ["update-ref", "--no-deref", "HEAD", head]);
      const own = withoutProjectChecks(commands, this.plan.facts.config);
      return await new CodeCopy(this.source, store, !!this.repo).prepare(tree, own, signal);
    };
    return runChecks(prepare, commands, signal, onOutput);
  }

  close(): Promise<void> {
    return removeTree(copiesFolder(this.plan));
  }

  #openStore(): Promise<Repo> {
    return this.#store ??= makeCodeStore(copiesFolder(this.plan), this.repo);
  }

  #code(): Promise<Code> {
    return this.#reviewed ??= this.#openStore().then(async (store) => {
      const { facts, meetingFolder } = this.plan;
      const { root } = this.source.owner;
      if (this.repo) {
        return {
          store,
          ...await reviewedTree(store, { meetingFolder, facts, root, gate: this.gate }),
        };
      }
      const files = (await scanFolder(root, facts)).files
        .filter((path) => !isInstalled(this.source.dependencies, path));
      const tree = await treeWith({ ...store, root }, null, files);
      return { store, head: null, tree, lacking: [] };
    });
  }

  /** Runs side by side, and on no tree unless its files can be laid in on all. */
  async #run(
    sides: Side[],
    proof: Proof,
    signal: AbortSignal,
  ): Promise<Outcome[]> {
    const store = await this.#openStore();
    const copies = sides.map(() => this.#idle.pop() ?? new CodeCopy(this.source, store));
    try {
      const benches = await allDone(copies.map(async (copy, index) => {
        const { tree, isFix = false, edit } = sides[index];
        const bench = await copy.prepare(await this.#withoutSecrets(tree, copy), [], signal);
        await edit?.(copy.repo.root);
        await layProofFiles(copy.folder, proof.files, isFix);
        return bench;
      }));
      return await allDone(
        copies.map((copy, index) => this.#runIn(copy, benches[index], proof, signal, sides[index])),
      );
    } finally {
      this.#idle.push(...copies);
    }
  }

  async #runIn(
    copy: CodeCopy,
    bench: Bench,
    { command }: Proof,
    signal: AbortSignal,
    { isFix, edit }: Side,
  ): Promise<Outcome> {
    const { exitCode, output } = await runCheck(bench, command, signal, () => {});
    const shown = this.gate.hide(output.replaceAll(copy.repo.root, this.source.owner.root));
    if (isFix || edit || exitCode === null) return { exitCode, output: shown };
    const altered = await copy.altered();
    if (!altered.length) return { exitCode, output: shown };
    const note = `[Not counted: it changed ${nameSome(altered)}, and a proof may only add files.]`;
    return { exitCode: null, output: `${shown}\n${note}` };
  }

  /** A proof could print a secret in a form that the gate does not know, so it finds none to print. */
  #withoutSecrets(tree: string, copy: CodeCopy): Promise<string> {
    const hide = async () => {
      const { root } = copy.repo;
      await copy.checkOut(tree);
      const scan = await scanFolder(root, NO_RULES);
      const files = scan.files.filter((path) => !isInstalled(this.source.dependencies, path));
      const found = await searchForSecrets(root, { ...scan, files }, NO_RULES, this.gate);
      const paths = [...found.files.keys()];
      for (const path of paths.map((name) => join(root, name))) {
        const hidden = await withoutSecretsIn(await readBytes(path), this.gate);
        await (hidden ? writeFile(path, hidden) : removeTree(path));
      }
      return await stagePaths(copy.repo, paths, copy.index);
    };
    const hidden = this.#hidden.get(tree) ?? hide();
    this.#hidden.set(tree, hidden);
    return hidden;
  }

  /** What an examiner needs in order to judge a failure. */
  #notes(changed: Outcome, before: Outcome | undefined, lacking: string[]): string[] {
    const { facts } = this.plan;
    const diff = facts.change?.diff;
    const partial = [...diff?.withheld.filter(withheldBy(facts)) ?? [], ...diff?.secrets ?? []];
    return [
      ...changed.exitCode && partial.length
        ? [`[It ran without what is withheld of ${nameSome(partial)}, which may be why it failed.]`]
        : [],
      ...lacking.length
        ? [
          `[It ran without the uncommitted work in ${nameSome(lacking)}, which has since changed.]`,
        ]
        : [],
      ...before && before.exitCode !== 0 && before.output !== changed.output
        ? [`[On the base:]\n${before.output.slice(-BASE_OUTPUT_KEPT)}`]
        : [],
    ];
  }
}

/** As `Promise.all`, but it waits for the rest, whose copies are still in use. */
async function allDone<T>(promises: Promise<T>[]): Promise<T[]> {
  await Promise.allSettled(promises);
  return await Promise.all(promises);
}
