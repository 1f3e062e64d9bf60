import type { SavedDismissal } from "../../contract/dismissals.ts";
import type { Summary } from "../../contract/history_responses.ts";
import type { Stats, TrackRecord } from "../../contract/stats.ts";
import { once } from "../../lib/once.ts";
import { printableValue } from "../../lib/text.ts";
import { isLive } from "../../rules/core/log.ts";
import type { Jury } from "../../rules/jury/state.ts";
import type { Catalog } from "../catalog.ts";
import { FigureFiles, type Logs } from "./figure_files.ts";
import type { Figures } from "./figures.ts";
import { totalsOf } from "./totals.ts";
import { trackRecordOf } from "./track_record.ts";

/** How long a request waits for logs that have no figures yet, as after an upgrade. */
const PATIENCE_MS = 3000;

interface Sources {
  /** The ids of the juries that have an outcome. */
  scoredJuries(): Promise<Set<string>>;
  dismissals(): Promise<SavedDismissal[]>;
  /** One name for all of a repository's worktrees. */
  repositoryOf(folder: string): Promise<string>;
}

/** Marks each finding that the owner dismissed, in the review that first found it. */
function markDismissed(byId: Map<string, Figures>, dismissals: SavedDismissal[]): void {
  for (const { review, finding } of dismissals) {
    let id = review;
    let figures = byId.get(id);
    while (figures?.follows && !figures.findings.some((each) => each.id === finding)) {
      id = figures.follows;
      figures = byId.get(id);
    }
    if (!figures) continue;
    const findings = figures.findings.map((each) =>
      each.id === finding ? { ...each, stood: false, dismissed: true } : each
    );
    byId.set(id, { ...figures, findings });
  }
}

/** Answers from the meetings' figures: the totals, and a jury's track record. */
export class Statistics {
  readonly files: FigureFiles;

  constructor(private catalog: Catalog, logs: Logs, private sources: Sources) {
    this.files = new FigureFiles(catalog, logs, once(sources.repositoryOf, String));
  }

  async totals(): Promise<Stats> {
    const { catalog, files } = this;
    await catalog.idle();
    const real = catalog.all().filter(({ simulated }) => !simulated);
    const timeUp = Promise.withResolvers<void>();
    const timer = setTimeout(timeUp.resolve, PATIENCE_MS);
    await Promise.race([files.load(real), timeUp.promise]);
    clearTimeout(timer);
    const dismissals = await this.sources.dismissals();
    const counted = new Map<string, Figures>();
    const left = { pending: 0, unreadable: 0 };
    for (const summary of real.filter(({ id }) => catalog.get(id))) {
      const figures = files.get(summary);
      if (figures) counted.set(summary.id, figures);
      else left[figures === null ? "unreadable" : "pending"]++;
    }
    markDismissed(counted, dismissals);
    return printableValue({ ...totalsOf([...counted.values()]), ...left });
  }

  /** By the owner's outcome, if there is one, for a meeting's first verdict or a jury's. */
  async turnedOutWrong(summary: Summary): Promise<boolean> {
    await this.files.loadNow([summary]);
    const { outcomes = [], verdicts = [] } = this.files.get(summary) ?? {};
    return outcomes.some(({ session, right }) => session === 1 && !right) ||
      verdicts.some(({ credit }) => !credit);
  }

  async trackRecord(jury: Jury): Promise<TrackRecord | undefined> {
    if (jury.simulated || jury.status !== "complete") return;
    const { catalog, files } = this;
    const scored = await this.sources.scoredJuries();
    await catalog.idle();
    const others = catalog.all().filter(({ id, procedure, status }) =>
      id !== jury.id && (procedure === "eval" ? !isLive(status) : scored.has(id))
    ).sort((a, b) => a.updatedAt - b.updatedAt);
    await files.loadNow(others);
    return trackRecordOf(jury, others.flatMap((summary) => files.get(summary)?.verdicts ?? []));
  }
}
