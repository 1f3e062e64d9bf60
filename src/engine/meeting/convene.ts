// From a request to a meeting's first event.
import { choicesOf, findSeat } from "../../connections/seats.ts";
import type { SeatChoice } from "../../contract/connection.ts";
import type { MeetingRequest } from "../../contract/meeting_requests.ts";
import { describeProject } from "../../contract/project_words.ts";
import { briefFromJury } from "../../prompts/jury/compose.ts";
import { measureText } from "../../prompts/measure.ts";
import type { DocumentFacts } from "../../rules/core/document.ts";
import type { ProjectFile } from "../../rules/core/project_file.ts";
import { writes } from "../../rules/core/levels.ts";
import { advice, flag, Refusal } from "../../rules/core/refusal.ts";
import { assertNetworkCanBeOff, resolveSettings } from "../../rules/core/resolve_settings.ts";
import type { Seat } from "../../rules/core/seat.ts";
import type { Settings } from "../../rules/core/settings.ts";
import { proseOf, tokensFor } from "../../rules/core/text_size.ts";
import type { WorkspaceFacts } from "../../rules/core/workspace.ts";
import type { Jury } from "../../rules/jury/state.ts";
import { estimateMeeting } from "../../rules/meeting/estimate.ts";
import type { FixPlan } from "../../rules/review/fix_events.ts";
import { needsNoDraft } from "../../rules/meeting/state.ts";
import { conventionsSize, needsParts } from "../../rules/review/part_room.ts";
import { planParts } from "../../rules/review/parts.ts";
import { excerptTokens, withParts } from "../../rules/review/parts_estimate.ts";
import { reviewTitle } from "../../rules/review/title.ts";
import { openFloor } from "../../rules/meeting/state.ts";
import { Gate } from "../../security/secrets/gate.ts";
import { type Playbook, PLAYBOOKS } from "../../workspace/playbooks.ts";
import type { Foreseen } from "../../workspace/survey.ts";
import { openingLifetime } from "../caching.ts";
import { convene, councilFor, type Preview } from "../convene.ts";
import { documentTokens } from "../documents.ts";
import type { Engine } from "../engine.ts";
import { assertSomeoneSees, imageWarnings } from "../images.ts";
import { asJury } from "../jury/steer.ts";
import { meetingBudget } from "./budget.ts";
import type { NewReview } from "../review/recall.ts";
import { assertCoherent, assertFitToRun, type Plan } from "./preflight.ts";
import { projectCouncil, takenKeys } from "./project.ts";
import { chooseChange, namesChange } from "./target.ts";

/** What follows from the request alone, before the folder's .moot.yaml is read. */
interface Purpose {
  brief: string;
  review: boolean;
  playbook: Playbook | undefined;
  /** Without a council's and the file's. */
  settings: Settings;
  /** Those that the request names, or the jurors. */
  members: SeatChoice[] | undefined;
  uploads: DocumentFacts[];
  /** The jury that it takes further. */
  from: Jury | undefined;
}

interface Agenda extends Purpose, Omit<Plan, "review"> {
  council: string | null;
}

interface MeetingPreview extends Preview {
  fromRepository: string[];
}

function findPlaybook(name: string): Playbook {
  const playbook = PLAYBOOKS.find((each) => each.name === name.toLowerCase());
  if (playbook) return playbook;
  const names = PLAYBOOKS.map((each) => each.name).join(", ");
  throw new Refusal("invalid", `There is no playbook "${name}". Choose from ${names}.`);
}

function briefOf(
  { brief, focus, intent }: MeetingRequest,
  playbook?: Playbook,
  from?: Jury,
): string {
  const task = [brief ?? playbook?.brief, from && briefFromJury(from)].filter(Boolean).join("\n\n");
  return task && [
    task,
    intent && `The author says: ${intent}`,
    focus && `The owner asks you to look above all at this, and still do the rest: ${focus}`,
  ].filter(Boolean).join("\n\n");
}

async function purposeOf(engine: Engine, request: MeetingRequest): Promise<Purpose> {
  const { workspace } = request;
  const from = request.from
    ? asJury(await engine.scheduler.read(engine.catalog.resolve(request.from).id))
    : undefined;
  const playbook = request.playbook === undefined
    ? namesChange(workspace) ? findPlaybook("changes") : undefined
    : findPlaybook(request.playbook);
  if ((playbook || request.review) && !workspace) {
    throw new Refusal("invalid", advice`A review needs a folder. Give one with ${flag("path")}.`);
  }
  const settings = resolveSettings({ folder: !!workspace, playbook, request: request.settings });
  assertNetworkCanBeOff(settings, request.settings);
  return {
    playbook,
    from,
    settings,
    members: request.members ??
      (from && !from.simulated && !request.council ? choicesOf(from) : undefined),
    brief: briefOf(request, playbook, from),
    review: !!playbook || !!request.review || (!!workspace && settings.failOn !== "none"),
    uploads: await engine.attachments.facts(request.attachments ?? [], from?.documents),
  };
}

/** `config` is what the meeting takes from .moot.yaml. */
async function agendaOf(
  engine: Engine,
  request: MeetingRequest,
  purpose: Purpose,
  config?: ProjectFile,
): Promise<Agenda> {
  const { workspace, acknowledgeFullAccess } = request;
  const { members, playbook } = purpose;
  const council = await councilFor(
    engine.roster,
    { members, council: await projectCouncil(engine, config) ?? request.council },
    { procedure: "meeting", members: "members" },
  );
  const seats = await engine.roster.seat(members ?? council?.members, "meeting");
  const settings = resolveSettings({
    folder: !!workspace,
    playbook,
    // The letter of a council's drafter means nothing among other members.
    council: { ...council?.settings, ...members && { drafter: undefined } },
    request: request.settings,
  });
  const drafter = settings.drafter ? findSeat(seats, settings.drafter, "drafter") : seats[0];
  const agenda = {
    ...purpose,
    seats,
    acknowledgeFullAccess,
    settings: {
      ...settings,
      drafter: drafter.id,
      failOn: config?.failOn ?? settings.failOn,
      checks: request.settings?.checks ?? config?.checks ?? settings.checks,
    },
    council: council?.name ?? null,
    hasWorkspace: !!workspace,
  };
  assertCoherent(agenda);
  return agenda;
}

/** What to ask of the request's folder, if it has one. */
async function folderOf(engine: Engine, request: MeetingRequest, purpose: Purpose) {
  if (!request.workspace) return null;
  const { settings, playbook, review, members } = purpose;
  const { path, exclude = [], include = [], skip, read } = request.workspace;
  const change = playbook?.name === "changes" || namesChange(request.workspace)
    ? await chooseChange(request.workspace, settings.level, engine.store.dataDir)
    : null;
  if (!change && skip?.length) {
    const cause = advice`${flag("skip")} applies to a change, and there is none under review.`;
    throw new Refusal("invalid", advice`${cause} Keep files from members with ${flag("exclude")}.`);
  }
  return {
    path,
    exclude,
    include,
    skip,
    read,
    dataDir: engine.store.dataDir,
    level: settings.level,
    change,
    review,
    acknowledge: !!request.acknowledge,
    async config(find: () => Promise<ProjectFile | undefined>) {
      const file = await find();
      const seatsCouncil = !members && request.council === undefined;
      return file &&
        takenKeys(file, { request, settings, review, isChange: !!change, seatsCouncil });
    },
  };
}

function previewOf({ roster }: Engine, agenda: Agenda, foreseen: Foreseen): MeetingPreview {
  const { diff, config, conventions } = foreseen;
  const { seats, settings, council, brief, uploads, from, review } = agenda;
  const documents = [...uploads, ...from?.documents ?? []];
  const material = { brief, documents, workspace: { change: null, conventions } };
  const readers = seats.filter(({ id }) => !settings.neutralDrafter || id !== settings.drafter);
  const parts = review && diff?.pieces && diff.size && needsParts(material, diff.size, readers) &&
    planParts(material, diff.pieces, readers);
  const whole = diff && !parts ? [diff] : [];
  const attached = documentTokens(
    [...documents, ...whole],
    meetingBudget({ ...agenda, documents }),
  );
  const briefSize = measureText(brief);
  const input = (seat: Seat) =>
    tokensFor(seat, briefSize) + attached(seat) +
    tokensFor(seat, proseOf(conventionsSize(conventions, seat)));
  const report = needsNoDraft(agenda.playbook?.name ?? null, settings) ? "composed" : "drafted";
  const rest = estimateMeeting(
    seats,
    { ...settings, ...review && { report } },
    (seat) => input(seat) + (parts ? excerptTokens(parts, seat) : 0),
    (seat) => openingLifetime(roster.paces, { seats, settings, review, floor: openFloor() }, seat),
  );
  const estimate = parts ? withParts(rest, parts, input, settings.maxOutput) : rest;
  const warnings = [
    ...estimate.warnings,
    ...imageWarnings(seats, documents),
    ...config?.warnings ?? [],
  ];
  const fromRepository = describeProject(foreseen);
  return { seats, settings, council, estimate: { ...estimate, warnings }, fromRepository };
}

/** The terms on which a review may follow an earlier one, unless it starts anew. */
function recallTerms(request: MeetingRequest, agenda: Agenda): Omit<NewReview, "facts"> | null {
  const { playbook, brief, seats, settings, uploads, from } = agenda;
  if (!playbook || request.fresh || writes(settings.level)) return null;
  const hasDocuments = uploads.length > 0 || !!from;
  return { playbook: playbook.name, brief, seats, settings, hasDocuments };
}

/** With a change under review, the estimate counts its diff, and `changed` lists its files. */
export async function previewMeeting(
  engine: Engine,
  request: MeetingRequest,
): Promise<MeetingPreview & { changed?: string[] }> {
  const purpose = await purposeOf(engine, request);
  const folder = await folderOf(engine, { ...request, acknowledge: true }, purpose);
  const foreseen: Foreseen = folder
    ? await (await import("../../workspace/survey.ts")).foreseeWorkspace(folder)
    : {};
  const agenda = await agendaOf(engine, request, purpose, foreseen.config);
  const { diff, unkept } = foreseen;
  const terms = recallTerms(request, agenda);
  const left = terms && diff && unkept && await (await import("../review/recall.ts"))
    .foreseeSearch(engine, { ...terms, facts: unkept.facts }, { diff, text: unkept.text });
  return {
    ...previewOf(engine, agenda, { ...foreseen, diff: left ?? diff }),
    changed: diff?.files,
  };
}

/** What makes a meeting the fix of a review. */
interface Fixing {
  fix: FixPlan;
  title: string;
  /** The review's, so that the code under repair has no say in them. */
  project: Pick<WorkspaceFacts, "config" | "conventions">;
  start(gate: Gate): Promise<WorkspaceFacts["start"]>;
}

export async function conveneMeeting(
  engine: Engine,
  request: MeetingRequest,
  fixing?: Fixing,
): Promise<MeetingPreview & { id: string; title?: string }> {
  const purpose = await purposeOf(engine, request);
  const { brief, playbook, uploads, from, review } = purpose;
  if (!brief) {
    throw new Refusal("invalid", "The brief is empty. Say what the council should decide.");
  }
  if (!review && purpose.settings.failOn !== "none") {
    throw new Refusal(
      "invalid",
      advice`${flag("failOn")} applies to a review's findings. Give a folder with ${flag("path")}.`,
    );
  }
  const folder = await folderOf(engine, request, purpose);
  const inherited = fixing && {
    config: () => Promise.resolve(fixing.project.config),
    conventions: fixing.project.conventions ?? [],
  };
  const preview = Promise.withResolvers<MeetingPreview>();
  let title = fixing?.title;
  const { id } = await convene(engine, { uploads, from }, async (meetingFolder) => {
    const gate = new Gate();
    const workspace = folder && await (await import("../../workspace/survey.ts"))
      .surveyWorkspace({ ...folder, ...inherited, gate, meetingFolder });
    const agenda = await agendaOf(engine, request, purpose, workspace?.config);
    const { seats, settings, council } = agenda;
    assertSomeoneSees(seats, [...from?.documents ?? [], ...uploads]);
    await assertFitToRun(engine, agenda);
    const begun = { brief: gate.hide(brief), seats, settings };
    const terms = recallTerms(request, { ...agenda, ...begun });
    const recall = workspace && terms
      ? await (await import("../review/recall.ts")).recallFor(engine, {
        ...terms,
        facts: workspace,
        meetingFolder,
        gate,
      })
      : undefined;
    const diff = recall?.update?.diff ?? workspace?.change?.diff;
    preview.resolve(previewOf(engine, agenda, { ...workspace, diff }));
    // A brief of the owner's own makes a better title, and a playbook's words make none.
    if (workspace && playbook && brief.includes(playbook.brief)) {
      title = reviewTitle(playbook.name, workspace);
    }
    return {
      procedure: "meeting",
      ...begun,
      council,
      workspace: workspace && { ...workspace, start: await fixing?.start(gate) },
      fix: fixing?.fix,
      recall,
      dismissals: workspace && review
        ? await (await import("../review/dismissals_in_force.ts")).dismissalsFor(
          engine.store,
          workspace,
        )
        : undefined,
      review,
      subject: title,
      playbook: playbook?.name ?? null,
      from: from?.id ?? null,
    };
  });
  return { id, title, ...await preview.promise };
}
