// Runs the owner's checks on a candidate commit, in a checkout that the implementer never touched.
import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import { withoutProjectChecks } from "../../rules/core/project_checks.ts";
import type { CheckResult } from "../../rules/core/workspace.ts";
import type { Repo } from "../git.ts";
import { type Bench, benchOf, emptyExcept, runChecks } from "./bench.ts";
import {
  addCheckout,
  checkoutOf,
  fillCheckout,
  removeCheckout,
  removeTree,
  workOf,
} from "./checkout.ts";
import { type Copied, copyDependencies, findDependencies } from "./dependencies.ts";
import { type Site, writeBoundary } from "./site.ts";

export class Checker {
  #checkout: Repo;
  #scratch: string;
  #copied: Copied | null = null;

  constructor(private site: Site) {
    this.#checkout = checkoutOf(site.owner, site.plan, "check");
    this.#scratch = join(workOf(site.plan), "check-scratch");
  }

  run(
    commit: string,
    commands: string[],
    signal: AbortSignal,
    onOutput: (command: string, text: string) => void,
  ): AsyncIterable<CheckResult> {
    return runChecks(() => this.#prepare(commit, commands, signal), commands, signal, onOutput);
  }

  async close(): Promise<void> {
    this.#copied = null;
    await Promise.all([removeCheckout(this.#checkout), removeTree(this.#scratch)]);
  }

  async #prepare(commit: string, commands: string[], signal: AbortSignal): Promise<Bench> {
    const { owner, plan } = this.site;
    const checkout = this.#checkout;
    const scratch = this.#scratch;
    const earlier = this.#copied;
    const dependencies = await findDependencies(owner);
    const installed = dependencies.map((path) => join(checkout.root, path));
    this.#copied = null;
    if (earlier) {
      await emptyExcept(checkout.root, installed);
      await fillCheckout(checkout, commit);
    } else await addCheckout(owner, checkout, commit);
    const move = { from: owner.root, to: checkout.root };
    this.#copied = await copyDependencies(dependencies, { ...move, earlier, signal });
    await removeTree(scratch);
    const base = await writeBoundary(this.site, checkout);
    await mkdir(scratch);
    const boundary = { ...base, scratch };
    const own = withoutProjectChecks(commands, plan.facts.config);
    return benchOf({ boundary, dataDir: plan.dataDir, move, commands: own, installed });
  }
}
