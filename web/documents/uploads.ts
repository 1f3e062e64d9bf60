// The files on their way into a draft. They go on while the owner looks at other pages.
import { signal } from "@preact/signals";
import type { DraftStore } from "../composer/draft.ts";
import { api } from "../api.ts";
import { announce, holdPage, stored } from "../ui/index.ts";
import { type Attachable, upload } from "./upload.ts";

export type AttachingDraft = DraftStore<{ attachments?: string[] }>;

/** A file on its way to the server, or one that did not get there. */
export interface Sending {
  key: number;
  name: string;
  /** From 0 to 1. */
  sent: number;
  error?: string;
  cancel(): void;
}

interface SendOptions {
  /** Why it is listed as failed, and not sent. */
  refusal?: string;
  /** Its secrets are to be sent too. */
  included?: boolean;
}

const REMEMBERED = 100;
const INTERRUPTED = "The page was reloaded before this was read. Attach it again.";

/** The latest uploads' names by id. The server forgets one that is used, removed or a day old. */
const names = stored<[string, string][]>("upload-names", []);
/** Those that this tab sent. Another tab's draft may still hold any other. */
const sentHere = stored<string[]>("uploads", [], "sessionStorage");

export const uploadName = (id: string): string | undefined => new Map(names.value).get(id);

let nextKey = 0;

class Uploads {
  readonly sending = signal<Sending[]>([]);
  /** By the upload's id. A reloaded page no longer has them. */
  readonly files = new Map<string, Attachable>();
  #queue = Promise.resolve();

  constructor(private draft: AttachingDraft) {
    const unsent = stored<string[]>(`${draft.name}.sending`, [], "sessionStorage");
    for (const name of unsent.peek()) this.#list(name, INTERRUPTED);
    this.sending.subscribe((all) => unsent.value = all.map(({ name }) => name));
  }

  /** Files go one after another, so that they keep their order. */
  send(file: Attachable, { refusal, included = false }: SendOptions = {}): void {
    const label = typeof file === "string" ? URL.parse(file)?.host || file : file.name;
    this.sending.value.find(({ name, error }) => name === label && error === INTERRUPTED)
      ?.cancel();
    const { signal, change, cancel } = this.#list(label, refusal);
    if (refusal) return;
    this.#queue = this.#queue
      .then(() => upload(file, included, signal, (sent) => change({ sent })))
      .then(({ id, name, problem }) => {
        this.files.set(id, file);
        names.value = [...names.value.slice(-REMEMBERED), [id, name]];
        sentHere.value = [...sentHere.value.slice(-REMEMBERED), id];
        this.draft.update({ attachments: [...this.#ids(), id] });
        announce(problem ? `${name} was not read. ${problem}` : `${name} is attached.`);
        cancel();
      }, (error) => change({ error: error.message }))
      .finally(holdPage());
  }

  remove(id: string): void {
    this.draft.update({ attachments: this.#ids().filter((other) => other !== id) });
    this.files.delete(id);
    // Otherwise, or if this fails, the server deletes the unused upload within a day.
    if (!sentHere.value.includes(id)) return;
    api.documents[":id"].$delete({ param: { id } }).catch(() => {});
  }

  #ids(): string[] {
    return this.draft.current.value.attachments ?? [];
  }

  #list(name: string, error?: string) {
    const { sending } = this;
    const key = nextKey++;
    const controller = new AbortController();
    function change(patch: Partial<Sending>): void {
      sending.value = sending.value.map((each) => each.key === key ? { ...each, ...patch } : each);
    }
    function cancel(): void {
      controller.abort();
      sending.value = sending.value.filter((each) => each.key !== key);
    }
    sending.value = [...sending.peek(), { key, name, sent: 0, error, cancel }];
    return { signal: controller.signal, change, cancel };
  }
}

const byDraft = new Map<string, Uploads>();

export function uploadsTo(draft: AttachingDraft): Uploads {
  const uploads = byDraft.get(draft.name) ?? new Uploads(draft);
  byDraft.set(draft.name, uploads);
  return uploads;
}
