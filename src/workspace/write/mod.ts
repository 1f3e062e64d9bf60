// The write half of a workspace.
import { join } from "node:path";
import { withoutProjectChecks } from "../../rules/core/project_checks.ts";
import type { CheckResult, Commit } from "../../rules/core/workspace.ts";
import type { Repo } from "../git.ts";
import type { Prover } from "../proofs/prover.ts";
import type { Workspace, WorkspacePlan } from "../workspace.ts";
import { addCheckout, checkoutOf, ownerRepo, removeCheckout } from "./checkout.ts";
import { Checker } from "./checks.ts";
import { commitDraft } from "./commit.ts";
import { abandonDraft, openDraft } from "./draft.ts";
import { withProjectTools } from "./project_tools.ts";
import { retargetText } from "./retarget.ts";
import { folderIn, type Parts, type Site, writeBoundary } from "./site.ts";

export { applyCandidate, findTarget } from "./apply.ts";
export { patchName } from "./commit.ts";
export { findOwner, removeCandidateWork } from "./discard.ts";

export interface Writing extends Pick<Workspace, "implement" | "abandon" | "commit" | "close"> {
  check(
    commit: Commit,
    ...rest: Parameters<Prover["check"]>
  ): AsyncIterable<CheckResult>;
  /** The workspace's folder in a clean checkout of the commit, which all its voters share. */
  checkout(commit: Pick<Commit, "id">): Promise<string>;
}

/** Touches nothing until it is used, so a folder that is no repository can have one too. */
export function openWriting(plan: WorkspacePlan, parts: Parts): Writing {
  const clean = new Map<string, Promise<Repo>>();
  let checker: Checker | undefined;
  const openSite = async (): Promise<Site> => ({
    plan,
    parts,
    owner: await ownerRepo(plan.facts.path),
  });

  async function addClean({ owner }: Site, commit: string): Promise<Repo> {
    const checkout = checkoutOf(owner, plan, `vote-${commit.slice(0, 12)}`);
    await addCheckout(owner, checkout, commit);
    return checkout;
  }

  return {
    async implement(previous, checks = []) {
      const site = await openSite();
      const { checkout, dependencies } = await openDraft(site, previous);
      const move = { from: site.owner.root, to: checkout.root };
      const boundary = withProjectTools({
        boundary: await writeBoundary(site, checkout),
        dataDir: plan.dataDir,
        move,
        commands: withoutProjectChecks(checks, plan.facts.config),
        installed: dependencies.map((path) => join(checkout.root, path)),
      });
      return {
        ...await parts.access(boundary),
        checks: checks.map((command) => retargetText(command, move)),
      };
    },
    abandon: async () => await abandonDraft(await openSite()),
    commit: async (version, message) => await commitDraft(await openSite(), version, message),
    async *check(commit, commands, signal, onOutput) {
      checker ??= new Checker(await openSite());
      yield* checker.run(commit.id, commands, signal, onOutput);
    },
    async checkout({ id }) {
      const site = await openSite();
      const checkout = clean.get(id) ?? addClean(site, id);
      clean.set(id, checkout);
      return folderIn(site, await checkout);
    },
    async close() {
      const checkouts = [...clean.values()];
      await Promise.allSettled([checker?.close(), ...checkouts.map((c) => c.then(removeCheckout))]);
    },
  };
}
