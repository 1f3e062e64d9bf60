// From a review's findings to an implementing meeting that fixes them.
import { choicesOf } from "../../connections/seats.ts";
import type { FixRequest } from "../../contract/fix_request.ts";
import { oneLine } from "../../lib/text.ts";
import { fixBrief, fixTitle } from "../../prompts/review/fix_brief.ts";
import { writes } from "../../rules/core/levels.ts";
import { isLive } from "../../rules/core/log.ts";
import { seated } from "../../rules/core/proceeding.ts";
import { checksUnder } from "../../rules/core/project_checks.ts";
import { advice, flag, Refusal } from "../../rules/core/refusal.ts";
import { pickSettings } from "../../rules/core/setting_keys.ts";
import type { WorkspaceFacts } from "../../rules/core/workspace.ts";
import type { Meeting } from "../../rules/meeting/state.ts";
import { faultKey } from "../../rules/review/dismissals.ts";
import { findingsOf, type ListedFinding } from "../../rules/review/findings.ts";
import { proofsOfFix } from "../../rules/review/fix_checks.ts";
import type { FixPlan } from "../../rules/review/fix_events.ts";
import { reproduces } from "../../rules/review/ledger.ts";
import { ownPatterns } from "../../workspace/project/project_rules.ts";
import { namedFindings } from "../../rules/review/named_findings.ts";
import { startOfFix } from "../../workspace/write/fix_start.ts";
import type { Engine } from "../engine.ts";
import { dismissalsFor } from "../review/dismissals_in_force.ts";
import { conveneMeeting } from "./convene.ts";
import { keysForFix } from "./project.ts";
import { asMeeting } from "./steer.ts";

/** What the owner set for the review holds for its fix too. */
const INHERITED = ["shell", "costLimit"] as const;

/** By default, all that stand and that the owner has not since dismissed, in this review or another. */
async function chosenFindings(
  { store }: Engine,
  review: Meeting,
  facts: WorkspaceFacts,
  typed: string[],
): Promise<ListedFinding[]> {
  const dismissed = new Set(typed.length ? [] : (await dismissalsFor(store, facts)).map(faultKey));
  const findings = findingsOf(review).findings.filter((each) => !dismissed.has(faultKey(each)));
  if (!findings.length) {
    throw new Refusal("conflict", "No finding stands, so there is nothing to fix.");
  }
  return typed.length ? namedFindings(review, typed) : findings;
}

function fixOf(review: Meeting, findings: ListedFinding[], ownChecks: string[]): FixPlan {
  const taken = new Set(ownChecks);
  return {
    review: review.id,
    findings: findings.map(({ id, title, file, line, quote, found, proof }) => {
      const finding = { id, title, file, line, quote, found };
      if (!proof || !reproduces(proof)) return finding;
      const { files, command } = proof;
      // Checks are told apart by their text, and forms show one to a line.
      const servesAsName = !taken.has(command) && command === oneLine(command);
      const check = servesAsName ? command : `The proof of ${id}`;
      taken.add(check);
      return { ...finding, proof: { files, command, check } };
    }),
  };
}

export async function conveneFix(engine: Engine, id: string, request: FixRequest) {
  const review = asMeeting(await engine.scheduler.read(id));
  const facts = review.workspace;
  if (!review.review || !facts || review.simulated) {
    throw new Refusal("conflict", "Only a real review has findings to fix. Run `moot review`.");
  }
  if (isLive(review.status)) {
    throw new Refusal("conflict", "The review is running. Wait for it, or stop it first.");
  }
  const { findings: ids = [], note, settings = {}, ...rest } = request;
  const { level = "workspace-write", network = false, shell = review.settings.shell } = settings;
  const inherited = checksUnder({ level, network, shell }, review.settings.checks, facts.config);
  const { checks = inherited } = settings;
  if (!writes(level)) {
    throw new Refusal("invalid", advice`A fix writes files. Leave out ${flag("level")}.`);
  }
  const findings = await chosenFindings(engine, review, facts, ids);
  const fix = fixOf(review, findings, checks);
  const proofs = proofsOfFix(fix).map(({ check }) => check);
  const sameMembers = !rest.members && !rest.council;
  const implementer = seated(review).find(({ tools }) => tools !== "none");
  const { path, include, config, conventions } = facts;
  const { exclude } = ownPatterns(facts);
  const meeting = {
    ...rest,
    brief: fixBrief(findings, note),
    members: sameMembers ? choicesOf(review) : rest.members,
    workspace: { path, exclude, include },
    // The implementer starts from the code as it was reviewed, uncommitted work and all.
    acknowledge: true,
    settings: {
      ...pickSettings(review.settings, [...INHERITED]),
      ...sameMembers && { drafter: implementer?.connectionId },
      ...settings,
      level,
      checks: [...proofs, ...checks],
      failOn: "none" as const,
    },
  };
  return await conveneMeeting(engine, meeting, {
    fix,
    title: fixTitle(findings),
    project: {
      config: config && keysForFix(config, settings.checks ? [] : inherited),
      conventions: conventions?.filter(({ about }) => about !== "focus"),
    },
    start: (gate) =>
      startOfFix({
        id,
        dataDir: engine.store.dataDir,
        meetingFolder: engine.store.folder(id),
        facts,
        gate,
      }),
  });
}
