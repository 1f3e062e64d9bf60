// Builds each call of a meeting from its documents and workspace, and makes its commits and checks.
import type { LiveUpdate } from "../../contract/live.ts";
import { describeClosed } from "../../contract/secret_marks.ts";
import type { DocumentSet } from "../../documents/document_set.ts";
import { documentBlocks } from "../../prompts/materials.ts";
import { HOW_TO_CITE } from "../../prompts/meeting/cited_commands.ts";
import { checksNotes } from "../../prompts/meeting/checks_note.ts";
import { compose, diffsInPlay, type Materials } from "../../prompts/meeting/compose.ts";
import { moveSchema, readMove } from "../../prompts/meeting/moves.ts";
import { opensFiles, researches } from "../../prompts/meeting/tail.ts";
import { salvageFindings } from "../../prompts/review/salvage.ts";
import type { Part } from "../../rules/core/call.ts";
import { writes } from "../../rules/core/levels.ts";
import { seated } from "../../rules/core/proceeding.ts";
import { Refusal } from "../../rules/core/refusal.ts";
import type { Seat } from "../../rules/core/seat.ts";
import { isUndebated } from "../../rules/meeting/auto_floor.ts";
import { findEntry } from "../../rules/meeting/entries.ts";
import type { MeetingEvent, Move, StepName } from "../../rules/meeting/events.ts";
import { type Meeting, openCommit } from "../../rules/meeting/state.ts";
import { ownersChecks } from "../../rules/review/fix_checks.ts";
import { Gate } from "../../security/secrets/gate.ts";
import { KeptResults } from "../../store/kept_results.ts";
import type { Store } from "../../store/store.ts";
import type {
  FileQuote,
  Workspace,
  WorkspaceAccess,
  WorkspacePlan,
} from "../../workspace/workspace.ts";
import { layOutDocuments } from "../documents.ts";
import type { Asking, Driver } from "../driver.ts";
import { seatImages } from "../images.ts";
import { Memory } from "../memory.ts";
import { allowIncluded, sealPatch } from "../secrets.ts";
import { meetingBudget } from "./budget.ts";
import { checkMeeting } from "./checks.ts";
import { candidateMessage } from "./commit_messages.ts";
import { demoReply } from "./demo.ts";
import { runProofs, whyNoneRuns } from "./proofs.ts";
import { filesRead } from "./reading.ts";

const NO_SANDBOX = "it could run no command, as there is no sandbox here (see `moot doctor`)";

export async function openMeetingDriver(
  store: Store,
  meeting: Meeting,
  throwaway?: WorkspacePlan["throwaway"],
): Promise<Driver<Meeting>> {
  const { id, settings: { level, network, shell }, workspace: facts } = meeting;
  const seats = seated(meeting);
  const meetingFolder = store.folder(id);
  const query = `${meeting.instruction ?? ""}\n${meeting.brief}`;
  const { documentSet, opening } = await layOutDocuments(store, meeting, {
    query,
    messages: new Map(
      meeting.documents.map(({ id, entry }) => [id, findEntry(meeting.entries, entry)?.text ?? ""]),
    ),
    budget: meetingBudget({ ...meeting, seats }),
    anyHeard: meeting.entries.some(({ session, by }) =>
      session === meeting.session && seats.some(({ id }) => id === by)
    ),
  });
  const workspace = facts && await (await import("../../workspace/open.ts")).openWorkspace({
    meetingId: id,
    dataDir: store.dataDir,
    meetingFolder,
    facts,
    seats,
    network,
    shell,
    throwaway,
    // At the talk level members get no access, and Moot still needs the diff and the files.
    level: level === "talk" ? "read-only" : level,
  });
  const gate = workspace?.gate ?? new Gate();
  await allowIncluded(store, meeting, gate);
  const kept = new KeptResults(meetingFolder);
  return new MeetingDriver(opening, documentSet, workspace, gate, store, kept);
}

class MeetingDriver implements Driver<Meeting> {
  #materials: Materials;

  constructor(
    readonly opening: MeetingEvent[],
    private documentSet: DocumentSet,
    private workspace: Workspace | null,
    private gate: Gate,
    private store: Store,
    private kept: KeptResults,
  ) {
    const { excerpts, shown } = documentSet;
    const cameWith = (entry?: string) =>
      documentBlocks(excerpts, shown.filter((document) => document.entry === entry));
    this.#materials = {
      documents: cameWith(undefined),
      enclosed: new Map(shown.flatMap(({ entry }) => entry ? [[entry, cameWith(entry)]] : [])),
      diffs: new Map(),
    };
  }

  /** For the steps that the rules ask only of a meeting with a folder. */
  get #opened(): Workspace {
    if (!this.workspace) throw new Error("The meeting has no workspace.");
    return this.workspace;
  }

  async question(meeting: Meeting, seat: Seat, step: StepName, part?: Part): Promise<Asking> {
    const { settings, review } = meeting;
    const implementing = step === "draft" && writes(settings.level);
    const undebated = isUndebated(meeting);
    const access = await this.#access(meeting, seat, implementing);
    for (const diff of diffsInPlay(meeting)) {
      const { diffs } = this.#materials;
      if (!diffs.has(diff.name)) diffs.set(diff.name, await this.#opened.diff(diff));
    }
    const closed = seat.tools === "own" && access
      ? await this.workspace?.withoutSecrets(access.boundary)
      : undefined;
    const closedNotes = describeClosed(closed?.names ?? []);
    const folder = access?.boundary.folder;
    const sandboxedShell = access?.tools.some(({ name }) => name === "run") ?? false;
    const shellIsMissing = access && settings.shell && seat.tools === "moot" && !sandboxedShell;
    const documentTools = this.documentSet.tools.length > 0;
    const turn = { proceeding: meeting, seat, step, part: part?.number, access, gate: this.gate };
    const memory = await Memory.open(this.kept, turn);
    const runsCommands = seat.tools === "own" ? access && settings.shell : sandboxedShell;
    const mayCite = step === "floor" || step === "opening" && !review;
    const { images, notes, counts } = seatImages(
      seat,
      this.documentSet.shown,
      this.store.folder(meeting.id),
    );
    const documents = [...this.#materials.documents, ...notes];
    const composed = compose(meeting, { ...this.#materials, documents, images }, {
      step,
      seat,
      part,
      documentTools,
      sandboxedShell,
      canProve: review && !await whyNoneRuns(meeting),
      notes: [
        ...folder && folder !== meeting.workspace?.path ? [`Your checkout: ${folder}`] : [],
        ...closedNotes,
        ...checksNotes(access?.checks ?? []),
        ...memory.notes,
        ...runsCommands && mayCite ? [HOW_TO_CITE] : [],
      ],
    });
    if (composed.unfit !== undefined) return composed;
    const { prompt, tokens } = memory.addTo(composed);
    return {
      prompt,
      promptTokens: tokens,
      unread: [...composed.unread, ...shellIsMissing ? [NO_SANDBOX] : [], ...closedNotes],
      images: counts,
      seconds: implementing ? settings.implementLimit : settings.turnLimit,
      implementing,
      standsAlone: !!part,
      research: researches(meeting, seat, documentTools),
      tools: memory.tools(this.documentSet.tools),
      boundary: closed?.boundary,
      gate: this.gate,
      // A schema would forbid the tool calls that an implementer lives by.
      schema: implementing ? undefined : () => moveSchema(step, review, undebated),
      script: () => demoReply(meeting, seat.id, step),
      filesRead: (results) => {
        const inView = [...memory.current, ...results];
        return filesRead(meeting, seat.id, this.workspace, composed.sent, inView, part);
      },
      read: async (reply, results) => {
        await memory.save(results);
        const reading = readMove(step, review, reply, undebated);
        memory.lookUpCommands(reading.move);
        // Before the reply is recorded, so that no crash can leave the work in the next candidate.
        const divided = reading.move?.step === "draft" && reading.move.divided;
        if (implementing && divided) await this.#opened.abandon();
        await this.#lookUpQuotes(meeting, reading.move);
        return reading;
      },
      salvage: async (reply) => {
        const findings = review ? salvageFindings(reply) : [];
        if (!findings.length) return undefined;
        await this.#lookUpQuotes(meeting, { findings });
        return { findings };
      },
    };
  }

  async #access(
    meeting: Meeting,
    seat: Seat,
    implementing: boolean,
  ): Promise<WorkspaceAccess | undefined> {
    if (!opensFiles(meeting, seat)) return undefined;
    const commit = openCommit(meeting);
    return await (implementing
      ? this.#opened.implement(commit, ownersChecks(meeting))
      : this.#opened.read(commit));
  }

  /** A quote that cannot be looked up stays marked as not found; the paid reply is kept. */
  async #lookUpQuotes(meeting: Meeting, move?: Partial<Move>): Promise<void> {
    const evidence = move?.step === "floor" && move.evidence || [];
    const inDocuments = evidence.filter(({ source }) => source === "document");
    const inFiles = evidence.filter(({ source }) => source === "file");
    const findings = [
      ...move?.findings ?? [],
      ...move?.rulings?.flatMap(({ evidence }) => evidence) ?? [],
    ];
    const lookUp = async (quotes: FileQuote[]) =>
      await this.workspace?.lookUp(quotes, openCommit(meeting)) ?? [];
    try {
      const attached = inDocuments.map((each) => ({ ...each, document: each.name }));
      (await this.documentSet.lookUp(attached)).forEach((found, index) =>
        inDocuments[index].found = found
      );
      const cited = await lookUp(inFiles.map((each) => ({ ...each, file: each.name })));
      cited.forEach(({ file, line, found }, index) =>
        Object.assign(inFiles[index], { name: file, line, found })
      );
      (await lookUp(findings)).forEach((result, index) => Object.assign(findings[index], result));
    } catch (error) {
      console.error(error);
    }
  }

  perform(
    meeting: Meeting,
    step: "commit" | "check" | "prove",
    stop: AbortSignal,
    publish: (update: LiveUpdate) => void,
  ): Promise<MeetingEvent[]> {
    if (step === "prove") return runProofs(meeting, this.#opened, stop);
    return step === "commit"
      ? this.#commit(meeting)
      : checkMeeting(meeting, this.#opened, stop, publish);
  }

  async #commit(meeting: Meeting): Promise<MeetingEvent[]> {
    const drafts = meeting.entries.filter(({ kind }) => kind === "draft").length;
    const message = candidateMessage(meeting, drafts);
    try {
      const commit = await this.#opened.commit(drafts, message);
      await sealPatch(this.store, meeting.id, commit, this.gate);
      return [{ type: "committed", commit }];
    } catch (error) {
      if (error instanceof Refusal) return [{ type: "commit-refused", reason: error.message }];
      throw error;
    }
  }

  async close(): Promise<void> {
    await this.workspace?.close();
  }
}
