import { existsSync } from "node:fs";
import { mkdir, rename, rmdir, writeFile } from "node:fs/promises";
import { dirname, join, relative } from "node:path";
import { workFolder } from "../host/folders.ts";
import { once } from "../lib/once.ts";
import type { Boundary } from "../members/member.ts";
import type { Commit, Diff } from "../rules/core/workspace.ts";
import { diffSections } from "../rules/review/diff_sections.ts";
import { fileDenials, folderDenials, secretsAround, workspaceView } from "./denials.ts";
import { textToRead } from "./diff_pieces.ts";
import { readDiff } from "./diffs.ts";
import type { Reach } from "./files.ts";
import { readInDiff, readInFiles } from "./files_read.ts";
import { findRepo } from "./git.ts";
import { realLocation, workspaceFolder } from "./paths.ts";
import { copiesFolder, Prover } from "./proofs/prover.ts";
import { goneFrom } from "./proofs/quotes_gone.ts";
import { liveVersions, lookUpAll, reviewedVersions, type Versions } from "./reviewed.ts";
import { runInBoundary } from "./sandbox.ts";
import { type Scan, scanFolder } from "./scan.ts";
import { secretCloser } from "./secret_denials.ts";
import { searchForSecrets } from "./secret_files.ts";
import { gatedChecks, hideInDiff, throughGate } from "./secret_text.ts";
import { removeTargetFiles } from "./targets/checkout.ts";
import { openTarget } from "./targets/open.ts";
import { diffFolder, reachOf, toolsFor } from "./tools/mod.ts";
import { withheldBy } from "./withheld.ts";
import type { OpenedDiff, Workspace, WorkspaceAccess, WorkspacePlan } from "./workspace.ts";
import { removeTree } from "./write/checkout.ts";
import { findDependencies } from "./write/dependencies.ts";
import { openWriting } from "./write/mod.ts";

export async function openWorkspace(plan: WorkspacePlan): Promise<Workspace> {
  const { facts, dataDir, meetingFolder } = plan;
  // The folder may have gone, or become a link, since the meeting last ran.
  const home = plan.throwaway ? facts.path : await workspaceFolder(facts.path, dataDir);
  const scratch = realLocation(join(workFolder(dataDir), plan.meetingId, "scratch"));
  // A crash may have left them.
  await Promise.all([scratch, copiesFolder(plan)].map(removeTree));
  for (const folder of [diffFolder(scratch), join(scratch, "tmp")]) {
    await mkdir(folder, { recursive: true, mode: 0o700 });
  }
  const withheld = withheldBy(facts);
  const first = await scanFolder(home, facts);
  const { gate } = await searchForSecrets(home, first, facts, plan.throwaway?.gate);
  const repo = await findRepo(home);
  const target = facts.target && await openTarget(plan, facts.target, repo, gate);
  const standing = [...await folderDenials(home, facts, first), ...target?.denied ?? []];
  const owner = repo ?? { root: home, commonDir: home };
  const installed = repo
    ? await findDependencies(repo)
    : ["node_modules", ".venv", "venv"].filter((path) => existsSync(join(home, path)));
  const view = await workspaceView(dataDir, owner, installed.map((path) => join(owner.root, path)));

  const scans = new Map<string, Promise<Scan>>();

  /** Scans anew for each batch of calls, as a secret can turn up while the meeting runs. */
  function scan(folder: string): Promise<Scan> {
    const running = scans.get(folder) ??
      scanFolder(folder, facts).finally(() => scans.delete(folder));
    scans.set(folder, running);
    return running;
  }

  async function boundary(folder: string, level: Boundary["level"]): Promise<Boundary> {
    // A package needs to read the rest of its working tree.
    const root = join(folder, relative(home, owner.root));
    const denied = level === "full-access" ? [] : [
      ...view.denyRead,
      ...standing,
      ...folder === home ? [] : await secretsAround(folder, root, facts),
      ...fileDenials(folder, await scan(folder)),
    ];
    // The owner's own files are not a target's code, which may be a stranger's and must not read them.
    const allowed = view.allowRead.filter((path) => !target || path !== owner.root);
    if (folder === target?.folder) allowed.push(target.repo.gitDir);
    return {
      level,
      folder,
      scratch,
      denyRead: [...new Set(denied)],
      allowRead: [...allowed, root],
      denyWrite: [diffFolder(scratch)],
      network: level === "full-access" || (level === "workspace-write" && plan.network),
      shell: plan.shell,
    };
  }

  // A shell that cannot start is not offered, so that prompts do not promise one.
  const wantsShell = plan.shell && plan.seats.some(({ tools }) => tools === "moot");
  const sandboxed = wantsShell && await runInBoundary(await boundary(home, "read-only"), "true")
    .then(() => true, () => false);

  function access(boundary: Boundary): WorkspaceAccess {
    const shell = boundary.shell && (sandboxed || boundary.level === "full-access");
    return { boundary, tools: toolsFor({ ...boundary, shell }, withheld, gate) };
  }

  const writing = openWriting(plan, { boundary, access, gate });
  const borrowed = target ? [join(target.repo.gitDir, "objects")] : [];
  const source = { dataDir, home, owner, borrowed, dependencies: installed, boundary };
  const prover = new Prover(plan, target?.repo ?? repo, source, gate);
  const check: Workspace["check"] = (commit, ...rest) =>
    commit ? writing.check(commit, ...rest) : prover.check(...rest);
  const startFolder = once(async () => {
    const { start } = facts;
    if (!start?.ofTarget) return target?.folder ?? home;
    const folder = await writing.checkout({ id: start.commit });
    await searchForSecrets(folder, await scan(folder), facts, gate);
    return folder;
  });
  const reading = async (commit: Commit | null): Promise<Boundary> =>
    await boundary(await (commit ? writing.checkout(commit) : startFolder()), "read-only");

  async function diff(kept: Diff): Promise<OpenedDiff> {
    const asKept = textToRead(await readDiff(meetingFolder, kept), kept);
    const { text } = hideInDiff(asKept, gate, facts);
    const path = join(diffFolder(scratch), kept.name);
    // Another member may be reading it.
    const draft = `${path}.${crypto.randomUUID()}`;
    await writeFile(draft, text);
    await rename(draft, path);
    return { text, asKept, path };
  }

  // Every reply has quotes to look up, and a large change has many replies.
  const keptVersions = once(() => reviewedVersions(meetingFolder, facts));
  const sectionsOf = once(
    async (kept: Diff) => diffSections(await readDiff(meetingFolder, kept), kept.files),
    ({ name }) => name,
  );

  async function asReviewed(commit: Commit | null): Promise<{ reach: Reach; versions: Versions }> {
    const reach = reachOf(await reading(commit), withheld);
    const texts = reach.folder === home ? (await keptVersions())(reach) : liveVersions(reach);
    return { reach, versions: throughGate(texts, gate) };
  }

  return {
    gate,
    withoutSecrets: secretCloser(
      { home, root: owner.root, rules: facts, target: target?.repo },
      gate,
    ),
    // The gate must know the secrets of the code that the implementer starts from.
    implement: (...request) => startFolder().then(() => writing.implement(...request)),
    abandon: writing.abandon,
    commit: writing.commit,
    check: gatedChecks(check, gate),
    prove: (proof, signal) => prover.prove(proof, signal),
    retest: (commit, proof, signal) => prover.retest(commit, proof, signal),
    async quotesGone(quotes, commit) {
      if (!quotes.length) return [];
      const { versions } = await asReviewed(commit);
      const changed = (commit?.diff ?? facts.change?.diff)?.files ?? [];
      return await goneFrom(quotes, versions, changed, (path) => !withheld(path));
    },
    diff: once(diff, ({ name }) => name),
    read: async (commit) => access(await reading(commit)),
    async lookUp(quotes, commit) {
      if (!quotes.length) return [];
      const { reach, versions } = await asReviewed(commit);
      const shown = commit?.diff ?? facts.change?.diff;
      const changes = shown ? await sectionsOf(shown) : [];
      const listFiles = async () => (await scan(reach.folder)).files;
      return await lookUpAll(quotes, { reach, home, versions, changes, listFiles });
    },
    async filesRead(results, commit, sent) {
      const { reach, versions } = await asReviewed(commit);
      if (!sent) {
        const { files } = await scan(reach.folder);
        return await readInFiles(
          files,
          reach.folder,
          throughGate(liveVersions(reach), gate),
          results,
        );
      }
      const inDiff = new Set(readInDiff(sent, sent.sentLines, results));
      const others = sent.left.filter((path) => !inDiff.has(path));
      return [...inDiff, ...await readInFiles(others, reach.folder, versions, results)];
    },
    async close() {
      await Promise.all([writing.close(), prover.close()]);
      if (target) await removeTargetFiles(target.repo);
      await removeTree(scratch);
      await rmdir(dirname(scratch)).catch(() => {}); // It stays while it holds a checkout.
    },
  };
}
