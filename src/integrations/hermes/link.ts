// What Moot keeps in the owner's own Hermes home. Until `setup`, that is nothing.
import { existsSync } from "node:fs";
import { dirname } from "node:path";
import * as z from "zod";
import type { Connection } from "../../connections/connection.ts";
import { decisionsOf } from "../../history/sessions.ts";
import { messageOf } from "../../lib/errors.ts";
import { Queue } from "../../lib/queue.ts";
import { quoted } from "../../lib/text.ts";
import { findInstaller, hermesConfigFile, hermesStatus } from "../../members/hermes/program.ts";
import { Refusal } from "../../rules/core/refusal.ts";
import { finalTally } from "../../rules/jury/tally.ts";
import { outlineOf, passagesOf, type Proceeding } from "../../rules/procedures.ts";
import { remove } from "../../store/files.ts";
import type { Store, Table } from "../../store/store.ts";
import { memoryCap, setProviders, skillFolder, type Weight, writeSkill } from "./files.ts";
import { editMemory, isMirror, isMirrorOf, mirroredId, withMirror } from "./memory.ts";
import { providersFor, Registered } from "./providers.ts";

const Link = z.object({
  home: z.string().nullable(),
  /** Kept from the start, so that a later setup has them. */
  weights: z.array(z.object({ juror: z.string(), topic: z.string(), multiplier: z.number() })),
});
type Link = z.infer<typeof Link>;

export const HermesSetup = z.object({
  version: z.string(),
  home: z.string(),
  skill: z.string(),
  providers: z.array(Registered),
});
export type HermesSetup = z.infer<typeof HermesSetup>;

/** The version of a Hermes that is ready. Installing one takes the owner's consent. */
async function ready(install: boolean): Promise<string> {
  let status = await hermesStatus();
  if (!status.installed) {
    const { command, run } = await findInstaller();
    const message = `Hermes Agent is not installed. Moot can install it with \`${command}\`.`;
    if (!install) throw new Refusal("needs-confirmation", message, { command });
    await run();
    status = await hermesStatus();
  }
  if (status.advice) throw new Refusal("unavailable", status.advice);
  return status.version!;
}

/** A line for each question. The verdict comes before the answer, whose end may be cut. */
function inBrief(state: Proceeding): string[] {
  if (state.procedure === "jury" && !finalTally(state)) return [];
  const decisions = decisionsOf(outlineOf(state), passagesOf(state));
  return decisions.filter(({ verdict }) => verdict).map((decision) => {
    const { session, question, verdict, decided, updatedAt } = decision;
    return [
      `${new Date(updatedAt).toISOString().slice(0, 10)} ${
        session > 1 ? "Follow-up" : "Question"
      }: ${quoted(question)}`,
      `Verdict: ${verdict?.label}`,
      quoted(decided),
    ].join(" | ");
  });
}

/** A jury's work stands whether or not Hermes hears of it. */
const logged = (error: unknown): void => console.error(`Hermes: ${messageOf(error)}`);

export class HermesLink {
  #table: Table<Link>;
  #writes = new Queue();

  constructor(store: Store) {
    this.#table = store.table("hermes", Link);
  }

  /** The home that is linked, if one is and it still exists. */
  async home(): Promise<string | null> {
    const { home } = await this.#link();
    return home && existsSync(home) ? home : null;
  }

  /** Repeatable: each run brings the providers and the skill up to date. */
  async setup(connections: Connection[], install: boolean): Promise<HermesSetup> {
    const version = await ready(install);
    const home = dirname(await hermesConfigFile());
    const providers = providersFor(connections);
    await this.#writes.run(async () => {
      const { weights } = await this.#link();
      await setProviders(home, Object.fromEntries(providers.map((p) => [p.name, p.entry])));
      await writeSkill(home, weights);
      // Verdicts left in a former home could never be deleted.
      if (await this.home() !== home) await this.#withdraw();
      await this.#table.put("link", { home, weights });
    });
    return HermesSetup.parse({ version, home, skill: skillFolder(home), providers });
  }

  /** Takes out the providers, the skill and every verdict. Gives the home that was linked. */
  remove(): Promise<string | null> {
    return this.#writes.run(async () => {
      const home = await this.#withdraw();
      await this.#table.put("link", { ...await this.#link(), home: null });
      return home;
    });
  }

  /** Call with all of the rules, after any change to them. Never throws. */
  syncSkill(weights: Weight[]): Promise<void> {
    return this.#writes.run(async () => {
      await this.#table.put("link", { ...await this.#link(), weights });
      const home = await this.home();
      if (home) await writeSkill(home, weights);
    }).catch(logged);
  }

  /** Replaces what was mirrored of it before. A demo is never remembered. */
  async mirrorVerdict(state: Proceeding): Promise<void> {
    if (state.simulated || state.procedure === "eval") return;
    await this.#edit((entries, cap) => withMirror(entries, state.id, inBrief(state), cap));
  }

  /** Writes each mirrored verdict again from its log, as this release words it. Never throws. */
  async renewMirrors(read: (id: string) => Promise<Proceeding>): Promise<void> {
    let ids: string[] = [];
    await this.#edit((entries) => {
      ids = entries.flatMap((entry) => mirroredId(entry) ?? []);
      return entries;
    });
    for (const id of new Set(ids)) {
      // Read outside the queue: a deletion holds the meeting while it waits for the queue.
      const state = await read(id).catch(() => null);
      if (!state) continue;
      await this.#edit((entries, cap) =>
        entries.some((entry) => isMirrorOf(id, entry))
          ? withMirror(entries, id, inBrief(state), cap)
          : entries
      );
    }
  }

  /** Throws if the verdict's words may still be there. */
  removeMirror(id: string): Promise<void> {
    return this.#writes.run(async () => {
      const home = await this.home();
      if (home) await editMemory(home, (all) => all.filter((entry) => !isMirrorOf(id, entry)));
    });
  }

  #edit(change: (entries: string[], cap: number) => string[]): Promise<void> {
    return this.#writes.run(async () => {
      const home = await this.home();
      if (!home) return;
      const cap = await memoryCap(home);
      await editMemory(home, (entries) => change(entries, cap));
    }).catch(logged);
  }

  async #link(): Promise<Link> {
    return await this.#table.get("link") ?? { home: null, weights: [] };
  }

  async #withdraw(): Promise<string | null> {
    const home = await this.home();
    if (!home) return null;
    await editMemory(home, (entries) => entries.filter((entry) => !isMirror(entry)));
    await setProviders(home, {});
    await remove(skillFolder(home));
    return home;
  }
}
