// Everything that the server works with, wired together.
import { Roster } from "../connections/roster.ts";
import { Attachments } from "../documents/attachments.ts";
import { History } from "../history/history.ts";
import { recoverUnlisted, removeUnstarted } from "../history/unlisted.ts";
import { HermesLink } from "../integrations/hermes/link.ts";
import type { Passage } from "../rules/core/outline.ts";
import { passagesOf } from "../rules/procedures.ts";
import { Store } from "../store/store.ts";
import type { Clerk } from "./driver.ts";
import { openJuryClerk } from "./jury/driver.ts";
import { Learning } from "./jury/learning.ts";
import { openMeetingClerk } from "./meeting/driver.ts";
import { Hall } from "./scheduler.ts";
import { addOwnSecrets } from "./secrets.ts";

export class App {
  readonly roster: Roster;
  readonly attachments: Attachments;
  readonly hall: Hall;
  readonly history: History;
  readonly hermes: HermesLink;
  readonly learning: Learning;

  private constructor(readonly store: Store) {
    this.roster = new Roster(store);
    this.attachments = new Attachments(store.dataDir);
    this.hall = new Hall(store, {
      openClerk: (state): Promise<Clerk> =>
        state.procedure === "jury" ? openJuryClerk(store, state) : openMeetingClerk(store, state),
      member: (seat) => this.roster.member(seat),
    });
    this.history = new History(store, this.hall);
    this.hermes = new HermesLink(store);
    this.hall.onComplete((state) => this.hermes.mirrorVerdict(state));
    this.history.onDelete((id) => this.hermes.removeMirror(id));
    this.learning = new Learning(
      store,
      this.roster,
      (rules) =>
        this.hermes.syncSkill(
          rules.map(({ model, topic, multiplier }) => ({ juror: model, topic, multiplier })),
        ),
    );
    this.hall.onComplete((state) => state.procedure === "jury" && this.learning.note(state));
    this.history.onDelete((id) => this.learning.forget(id));
  }

  static async open(dataDir: string): Promise<App> {
    const app = new App(await Store.open(dataDir));
    await recoverUnlisted(app.store);
    await addOwnSecrets(app.store);
    await app.hall.recover();
    app.store.search.start((id) => app.#passages(id));
    return app;
  }

  async close(): Promise<void> {
    await this.hall.close();
    await removeUnstarted(this.store).catch(console.error);
    await this.store.close();
  }

  async #passages(id: string): Promise<Passage[]> {
    const state = await this.hall.read(id);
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
