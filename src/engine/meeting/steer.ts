// What the owner can do with a meeting. Each action is one event, or a refusal that changes nothing.
import type {
  MessageRequest,
  ReconveneRequest,
  ResumeRequest,
} from "../../contract/meeting_requests.ts";
import { writes } from "../../rules/core/levels.ts";
import { RULES_VERSION } from "../../rules/core/log.ts";
import { seated } from "../../rules/core/proceeding.ts";
import { type Advice, advice, flag, Refusal } from "../../rules/core/refusal.ts";
import { resolveChanges } from "../../rules/core/resolve_settings.ts";
import type { Adjustment } from "../../rules/core/settings.ts";
import type { WorkspaceFacts } from "../../rules/core/workspace.ts";
import { isUndebated } from "../../rules/meeting/auto_floor.ts";
import type { EventOf } from "../../rules/meeting/events.ts";
import { nextStep } from "../../rules/meeting/next_step.ts";
import { reopensFloor } from "../../rules/meeting/resume.ts";
import { draftOf, type Meeting } from "../../rules/meeting/state.ts";
import { verdictOf } from "../../rules/meeting/verdict.ts";
import { foresee, type Proceeding } from "../../rules/procedures.ts";
import { keepingProofs } from "../../rules/review/fix_checks.ts";
import type { ChangeChoice } from "../../workspace/change.ts";
import { ownPatterns } from "../../workspace/project/project_rules.ts";
import type { Engine } from "../engine.ts";
import { assertCanGoOn, assertNotArchived, restart } from "../restart.ts";
import { claimEnclosures } from "./enclosures.ts";
import { assertFitToRun } from "./preflight.ts";
import { seatingFor } from "./seating.ts";
import { assertReadOnly, targetAgain } from "./target.ts";

const NOTE = flag("note");

const conflict = (message: string | Advice): Refusal => new Refusal("conflict", message);

export function asMeeting(state: Proceeding): Meeting {
  if (state.procedure === "meeting") return state;
  throw conflict("That is a jury. Take it to a full meeting with `moot ask --from ID`.");
}

function assertUnscripted(meeting: Meeting): void {
  if (meeting.simulated) {
    throw conflict("The demo is scripted, so it cannot answer you. Hold a real meeting.");
  }
}

export function speak(
  engine: Engine,
  id: string,
  { text, attachments }: MessageRequest,
): Promise<Proceeding> {
  return engine.scheduler.amend(id, async (state) => {
    const meeting = asMeeting(state);
    assertUnscripted(meeting);
    assertNotArchived(engine.catalog, id);
    if (state.status === "complete") {
      throw conflict("The meeting has closed. Reconvene it instead.");
    }
    const documents = await claimEnclosures(engine, meeting, attachments);
    return [{ type: "owner-spoke", text, documents }];
  });
}

async function surveyAgain(
  { store }: Engine,
  meeting: Meeting,
  facts: WorkspaceFacts,
  changes: Adjustment,
  acknowledge: boolean,
  change: ChangeChoice | null,
): Promise<WorkspaceFacts> {
  const { surveyWorkspace } = await import("../../workspace/survey.ts");
  const { path, include, read, config, conventions = [] } = facts;
  return await surveyWorkspace({
    path,
    ...ownPatterns(facts),
    include,
    read,
    // The file's terms stay as they began. Only what the change does to it is looked at again.
    async config(find) {
      const now = change ? await find().catch(() => undefined) : undefined;
      if (!now?.warnings?.length) return config;
      const warnings = [...new Set([...config?.warnings ?? [], ...now.warnings])];
      return { name: now.name, dismissals: [], ...config, warnings };
    },
    conventions: meeting.fix || facts.change && !change ? conventions : undefined,
    acknowledge,
    change,
    level: changes.level ?? meeting.settings.level,
    dataDir: store.dataDir,
    meetingFolder: store.folder(meeting.id),
    review: meeting.review,
  });
}

/** Undefined where the code under review stays as it was. */
async function surveyForFollowUp(
  facts: WorkspaceFacts,
  survey: (change: ChangeChoice | null) => Promise<WorkspaceFacts>,
): Promise<WorkspaceFacts | undefined> {
  const { change, head } = facts;
  const target = await targetAgain(facts);
  if (facts.target && !target) return undefined;
  return await survey(change && { ...change, target }).catch((error) => {
    if (!(error instanceof Refusal && error.code === "nothing-to-review")) throw error;
    if (target) return undefined;
    // The uncommitted work that was reviewed has been committed since.
    if (head && !change?.base && !change?.whole) return survey({ base: head });
    throw error;
  });
}

function vet(engine: Engine, after: Meeting, request: ResumeRequest): Promise<void> {
  const { acknowledgeFullAccess } = request;
  assertReadOnly(!!after.workspace?.target, after.settings.level);
  return assertFitToRun(engine, {
    seats: seated(after),
    settings: after.settings,
    hasWorkspace: !!after.workspace,
    review: after.review,
    acknowledgeFullAccess,
  }).catch((error) => {
    const removed = error instanceof Refusal && error.code === "not-found";
    if (!removed) throw error;
    throw conflict(advice`${error} Or go on with ${flag("replace")} or ${flag("excuse")}.`);
  });
}

function assertResumable(meeting: Meeting, event: EventOf<"resumed">): Meeting {
  const { changes, note, recheck, seating } = event;
  const { floor, settings, status, work } = meeting;
  if (note || seating || Object.keys(changes).length) assertUnscripted(meeting);
  const hasCode = draftOf(meeting)?.commit || meeting.review && !writes(settings.level);
  if (recheck && !(hasCode && (changes.checks ?? settings.checks).length)) {
    throw conflict("There is no candidate commit with checks to run again.");
  }
  if (work?.fate === "applied" && draftOf(meeting)?.commit) {
    throw conflict("Its candidate has been applied. Start a new meeting, or reconvene this one.");
  }
  const newCycles = (changes.cycles ?? settings.cycles) !== settings.cycles;
  if (newCycles && floor.closed && !reopensFloor(meeting, changes)) {
    throw conflict(
      floor.closed === "consensus"
        ? advice`The floor closed in consensus, so more cycles would not reopen it. Add a ${NOTE}, or reconvene.`
        : `The floor has had ${floor.cycles} cycles. To reopen it, set the total higher than that.`,
    );
  }
  const after = foresee(meeting, event);
  // Excusing the one missing member leaves only the verdict to be given again.
  if (status === "complete" && !seating && nextStep(after).do === "record") {
    const { code, label, gaps, remedies } = verdictOf(meeting);
    const more = isUndebated(meeting)
      ? advice`another ${flag("floor")} to hold a debate, more ${flag("revisions")}`
      : advice`more ${flag("cycles")} or ${flag("revisions")}`;
    const how = code === "incomplete"
      ? { message: gaps.join(" "), remedies }
      : advice`Resume with ${more} or a ${NOTE}, or reconvene it.`;
    throw conflict(advice`Nothing is left to do: it closed as "${label}". ${how}`);
  }
  return after;
}

export function resumeMeeting(
  engine: Engine,
  id: string,
  request: ResumeRequest,
): Promise<Proceeding> {
  return restart(engine, id, async (state) => {
    const meeting = asMeeting(state);
    const changes = keepingProofs(meeting, resolveChanges(meeting, request.changes));
    const { note, recheck } = request;
    const unchanged: EventOf<"resumed"> = {
      type: "resumed",
      rules: RULES_VERSION,
      changes,
      note,
      recheck,
    };
    // An edit made for other meetings must not, by itself, set a closed one going.
    const callsAnyone = !meeting.simulated && !recheck &&
      (meeting.status !== "complete" || nextStep(foresee(meeting, unchanged)).do !== "record");
    const seating = await seatingFor(engine.roster, meeting, request, callsAnyone);
    const event = { ...unchanged, seating };
    const after = assertResumable(meeting, event);
    assertCanGoOn(after);
    await vet(engine, after, request);
    const { workspace } = meeting;
    if (!workspace || !writes(after.settings.level) || writes(meeting.settings.level)) return event;
    const surveyed = await surveyAgain(
      engine,
      meeting,
      workspace,
      changes,
      !!request.acknowledge,
      null,
    );
    return {
      ...event,
      workspace: { ...surveyed, change: workspace.change, snapshot: workspace.snapshot },
    };
  });
}

export function reconveneMeeting(
  engine: Engine,
  id: string,
  request: ReconveneRequest,
): Promise<Proceeding> {
  return restart(engine, id, async (state) => {
    const meeting = asMeeting(state);
    assertUnscripted(meeting);
    if (meeting.status !== "complete") {
      throw conflict(`It is ${meeting.status}, not closed. Resume it instead.`);
    }
    const changes = keepingProofs(meeting, resolveChanges(meeting, request.changes));
    const event: EventOf<"reconvened"> = {
      type: "reconvened",
      rules: RULES_VERSION,
      instruction: request.instruction,
      changes,
      seating: await seatingFor(engine.roster, meeting, request, true),
    };
    const after = foresee(meeting, event);
    await vet(engine, after, request);
    const facts = meeting.workspace ?? undefined;
    // Work that is already on the branch does not depend on the owner's tree being clean.
    const acknowledge = !!request.acknowledge || meeting.work?.fate === "open";
    const workspace = facts && await surveyForFollowUp(
      facts,
      (change) => surveyAgain(engine, meeting, facts, changes, acknowledge, change),
    );
    const { dismissalsFor } = await import("../review/dismissals_in_force.ts");
    const dismissals = facts && meeting.review
      ? await dismissalsFor(engine.store, facts)
      : undefined;
    const documents = await claimEnclosures(engine, after, request.attachments);
    return { ...event, workspace, dismissals, documents };
  });
}
