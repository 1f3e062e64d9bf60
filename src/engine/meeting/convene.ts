// From a request to a meeting's first event.
import { basename } from "node:path";
import { choicesOf, findSeat } from "../../connections/seats.ts";
import type { MeetingRequest } from "../../contract/meeting_requests.ts";
import { briefFromJury } from "../../prompts/jury/compose.ts";
import { measureText } from "../../prompts/measure.ts";
import type { DocumentFacts } from "../../rules/core/document.ts";
import { advice, flag, Refusal } from "../../rules/core/refusal.ts";
import { resolveSettings } from "../../rules/core/resolve_settings.ts";
import type { Seat } from "../../rules/core/seat.ts";
import { tokensFor } from "../../rules/core/text_size.ts";
import type { Diff, WorkspaceFacts } from "../../rules/core/workspace.ts";
import type { Jury } from "../../rules/jury/state.ts";
import { estimateMeeting } from "../../rules/meeting/estimate.ts";
import { Gate } from "../../security/secrets/gate.ts";
import { type Playbook, PLAYBOOKS } from "../../workspace/playbooks.ts";
import { convene, councilFor, type Preview } from "../convene.ts";
import { documentTokens } from "../documents.ts";
import type { Engine } from "../engine.ts";
import { asJury } from "../jury/steer.ts";
import { meetingBudget } from "./budget.ts";
import { assertCoherent, assertFitToRun, type Plan } from "./preflight.ts";

interface Agenda extends Plan {
  brief: string;
  council: string | null;
  playbook: Playbook | undefined;
  uploads: DocumentFacts[];
  /** The jury that it takes further. */
  from: Jury | undefined;
}

function findPlaybook(name: string): Playbook {
  const playbook = PLAYBOOKS.find((each) => each.name === name.toLowerCase());
  if (playbook) return playbook;
  const names = PLAYBOOKS.map((each) => each.name).join(", ");
  throw new Refusal("invalid", `There is no playbook "${name}". Choose from ${names}.`);
}

async function agendaOf(engine: Engine, request: MeetingRequest): Promise<Agenda> {
  const { workspace, acknowledgeFullAccess } = request;
  const from = request.from
    ? asJury(await engine.scheduler.read(engine.catalog.resolve(request.from).id))
    : undefined;
  const members = request.members ??
    (from && !from.simulated && !request.council ? choicesOf(from) : undefined);
  const council = await councilFor(
    engine.roster,
    { ...request, members },
    { procedure: "meeting", members: "members" },
  );
  const playbook = request.playbook === undefined
    ? workspace?.base ? findPlaybook("changes") : undefined
    : findPlaybook(request.playbook);
  if ((playbook || request.review) && !workspace) {
    throw new Refusal("invalid", advice`A review needs a folder. Give one with ${flag("path")}.`);
  }
  const seats = await engine.roster.seat(members ?? council?.members, "meeting");
  const settings = resolveSettings({
    folder: !!workspace,
    playbook,
    // The letter of a council's drafter means nothing among other members.
    council: { ...council?.settings, ...members && { drafter: undefined } },
    request: request.settings,
  });
  const drafter = settings.drafter ? findSeat(seats, settings.drafter, "drafter") : seats[0];
  return {
    seats,
    playbook,
    from,
    acknowledgeFullAccess,
    brief: [request.brief ?? playbook?.brief, from && briefFromJury(from)].filter(Boolean).join(
      "\n\n",
    ),
    settings: { ...settings, drafter: drafter.id },
    council: council?.name ?? null,
    hasWorkspace: !!workspace,
    uploads: await engine.attachments.facts(request.attachments ?? [], from?.documents),
  };
}

function reviewSubject({ title }: Playbook, { path, change }: WorkspaceFacts): string {
  return `${title} review: ${basename(path)}${
    change?.base ? `, since ${change.fork?.upstream ?? change.base}` : ""
  }`;
}

function previewOf(agenda: Agenda, diffs: Diff[] = []): Preview {
  const { seats, settings, council, brief, uploads, from } = agenda;
  const documents = [...uploads, ...from?.documents ?? [], ...diffs];
  const attached = documentTokens(documents, meetingBudget(agenda));
  const briefSize = measureText(brief);
  const input = (seat: Seat) => tokensFor(seat, briefSize) + attached(seat);
  return { seats, settings, council, estimate: estimateMeeting(seats, settings, input) };
}

export async function previewMeeting(engine: Engine, request: MeetingRequest): Promise<Preview> {
  const agenda = await agendaOf(engine, request);
  assertCoherent(agenda);
  return previewOf(agenda);
}

export async function conveneMeeting(
  engine: Engine,
  request: MeetingRequest,
): Promise<Preview & { id: string }> {
  const agenda = await agendaOf(engine, request);
  const { brief, seats, settings, council, playbook, uploads, from } = agenda;
  const review = !!playbook || !!request.review ||
    (!!request.workspace && settings.failOn !== "none");
  if (!brief) {
    throw new Refusal("invalid", "The brief is empty. Say what the council should decide.");
  }
  if (!review && settings.failOn !== "none") {
    throw new Refusal(
      "invalid",
      advice`${flag("failOn")} applies to a review's findings. Give a folder with ${flag("path")}.`,
    );
  }
  assertCoherent(agenda);
  let diffs: Diff[] = [];
  const { id } = await convene(engine, { uploads, from }, async (meetingFolder) => {
    const { path, base, exclude = [], include = [] } = request.workspace ?? {};
    const gate = new Gate();
    const workspace = path === undefined
      ? null
      : await (await import("../../workspace/survey.ts")).surveyWorkspace({
        path,
        exclude,
        include,
        gate,
        meetingFolder,
        dataDir: engine.store.dataDir,
        level: settings.level,
        change: playbook?.name === "changes" || base ? { base: base ?? null } : null,
        acknowledge: !!request.acknowledge,
      });
    await assertFitToRun(engine, agenda);
    diffs = workspace?.change ? [workspace.change.diff] : [];
    return {
      procedure: "meeting",
      brief: gate.hide(brief),
      seats,
      settings,
      council,
      workspace,
      review,
      subject: workspace && playbook?.brief === brief
        ? reviewSubject(playbook, workspace)
        : undefined,
      playbook: playbook?.name ?? null,
      from: from?.id ?? null,
    };
  });
  return { id, ...previewOf(agenda, diffs) };
}
