// Everything that the server works with, wired together.
import { Roster } from "../connections/roster.ts";
import { Attachments } from "../documents/attachments.ts";
import { Caching } from "../engine/caching.ts";
import type { Engine } from "../engine/engine.ts";
import { Learning } from "../engine/jury/learning.ts";
import { runnerOf } from "../engine/procedures.ts";
import { repositoryOf } from "../engine/review/dismissals_in_force.ts";
import { Scheduler } from "../engine/scheduler.ts";
import { addOwnSecrets } from "../engine/secrets.ts";
import { Catalog } from "../history/catalog.ts";
import { History } from "../history/history.ts";
import { Search } from "../history/search/search.ts";
import { Statistics } from "../history/stats/statistics.ts";
import { recoverUnlisted, removeUnstarted } from "../history/unlisted.ts";
import { HermesLink } from "../integrations/hermes/link.ts";
import type { Passage } from "../rules/core/outline.ts";
import { passagesOf } from "../rules/procedures.ts";
import { SessionFolders } from "../store/session_folders.ts";
import { Store } from "../store/store.ts";

export class App implements Engine {
  readonly roster: Roster;
  readonly attachments: Attachments;
  readonly scheduler: Scheduler;
  readonly search: Search;
  readonly history: History;
  readonly hermes: HermesLink;
  readonly learning: Learning;
  readonly statistics: Statistics;

  private constructor(readonly store: Store, readonly catalog: Catalog) {
    this.roster = new Roster(store);
    this.attachments = new Attachments(store.dataDir);
    this.scheduler = new Scheduler(store, catalog, {
      openDriver: (state) => runnerOf(state).openDriver(store, state),
      openReview: async (journal, index) =>
        (await import("../engine/eval/review_driver.ts")).openReviewDriver(store, journal, index),
      member: (seat) => this.roster.member(seat),
      remember: (seat, sizes) => this.roster.remember(seat, sizes),
      listFolder: (folder) => new SessionFolders(store).list(folder),
      caching: new Caching(this.roster.paces),
      onCall: (call) => this.roster.calls.keep(call),
    });
    this.search = new Search(store.dataDir, catalog);
    this.history = new History(store, catalog, this.search, this.scheduler);
    this.hermes = new HermesLink(store);
    this.scheduler.onComplete((state) => this.hermes.mirrorVerdict(state));
    this.history.onDelete((id) => this.hermes.removeMirror(id));
    this.history.onDelete((id) => this.roster.calls.forget(id));
    this.learning = new Learning(
      store,
      this.roster,
      (rules) =>
        this.hermes.syncSkill(
          rules.map(({ model, topic, multiplier }) => ({ juror: model, topic, multiplier })),
        ),
    );
    this.scheduler.onComplete((state) => this.learning.note(state));
    this.history.onDelete((id) => this.learning.forget(id));
    this.statistics = new Statistics(catalog, this.scheduler, {
      scoredJuries: () => this.learning.scored(),
      dismissals: () => store.dismissals.list(),
      repositoryOf,
    });
  }

  static async open(dataDir: string): Promise<App> {
    const store = await Store.open(dataDir);
    const app = new App(store, await Catalog.load(store));
    await recoverUnlisted(store, app.catalog);
    await new SessionFolders(store).removeLeft();
    await addOwnSecrets(store);
    await app.roster.paces.load();
    await app.scheduler.recover();
    app.search.start((id) => app.#passages(id));
    return app;
  }

  async close(): Promise<void> {
    await this.scheduler.close();
    await this.statistics.files.close();
    await this.roster.calls.idle();
    await this.roster.paces.idle();
    await removeUnstarted(this.store, this.catalog).catch(console.error);
    await this.search.indexer.close();
    this.store.close();
  }

  async #passages(id: string): Promise<Passage[]> {
    const state = await this.scheduler.read(id);
    const texts = await this.attachments.texts(this.store.folder(id), state.documents);
    return [
      ...passagesOf(state),
      ...texts.map(({ name, text }): Passage => ({
        field: "documents",
        text: `${name}\n${text}`,
        ref: name,
      })),
    ];
  }
}
