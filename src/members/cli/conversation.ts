// A CLI's own session, carried on from call to call, so that it is sent only what is new. Its
// transcript is in a private home, which goes with the workdir.
import { mkdir, readdir, readFile, rm, stat } from "node:fs/promises";
import { join } from "node:path";
import { estimateTokens, type Prompt, promptBody } from "../../prompts/prompt.ts";
import { NO_USAGE, type Usage } from "../../rules/core/call.ts";
import { tokensOfImages } from "../../rules/core/images.ts";
import { holds } from "../layers.ts";
import type { Boundary, Call } from "../member.ts";
import {
  type CliAdapter,
  type CliOutcome,
  type CliSeat,
  jsonLines,
  type SavedSession,
} from "./adapter.ts";
import type { PrivateHome } from "./homes.ts";
import { openWorkdir, type Workdir } from "./program.ts";
import { costAt } from "./reply.ts";

/** Both CLIs replace a fuller context with a summary, and the turn needs room for its own reading. */
const MOST_FULL = 0.7;

/** Where the last turn ended. */
interface Progress {
  id: string;
  prompt: Prompt;
  boundary: Boundary | undefined;
  tokens: number;
  /** As the CLI reported it. */
  usage: Usage;
  transcript: { path: string; bytes: number };
}

const imagesOf = ({ images = [] }: Prompt): string => images.map(({ path }) => path).join("\n");

const openPlaces = ({ folder, allowRead }: Boundary): string[] => [folder, ...allowRead];

/** What has been withheld since an earlier turn may have been read in it. */
function withholdsMore(before: Boundary | undefined, now: Boundary | undefined): boolean {
  if (!before) return false;
  if (!now) return true;
  if (before.level === "full-access") return now.level !== "full-access";
  const denied = new Set(before.denyRead);
  const wasOpen = (path: string) => openPlaces(before).some((place) => holds(place, path));
  return now.denyRead.some((path) => !denied.has(path) && wasOpen(path));
}

export class Conversation implements AsyncDisposable {
  #progress: Progress | null = null;

  private constructor(
    private adapter: CliAdapter,
    private seat: CliSeat,
    readonly workdir: Workdir,
    readonly home: PrivateHome,
    private cleanup: AsyncDisposableStack,
  ) {}

  /** Null where none can be kept: members could read it, or the sign-in cannot be shared with it. */
  static async open(adapter: CliAdapter, seat: CliSeat, call: Call): Promise<Conversation | null> {
    await using cleanup = new AsyncDisposableStack();
    const workdir = cleanup.use(await openWorkdir());
    cleanup.use(await call.keeping?.listFolder?.(workdir.root));
    const exposed = call.boundary &&
      openPlaces(call.boundary).some((place) => holds(place, workdir.root));
    const home = exposed ? null : await adapter.privateHome(workdir.home).catch(() => null);
    return home && new Conversation(adapter, seat, workdir, home, cleanup.move());
  }

  get session(): SavedSession {
    return { id: this.#progress?.id ?? null, usage: this.#progress?.usage ?? NO_USAGE };
  }

  /** Whether it was told nothing that this call's prompt lacks, and may know all that it read. */
  leadsTo(seat: CliSeat, { prompt, boundary }: Call): boolean {
    const last = this.#progress;
    return last !== null && seat.type === this.seat.type && seat.model === this.seat.model &&
      last.prompt.system === prompt.system && imagesOf(last.prompt) === imagesOf(prompt) &&
      last.prompt.blocks.every((block, index) => block === prompt.blocks[index]) &&
      (last.boundary?.level === boundary?.level || !this.adapter.toolsFollowLevel) &&
      last.boundary?.shell === boundary?.shell && !withholdsMore(last.boundary, boundary);
  }

  /** The prompt without what the session has been sent. */
  unsent(prompt: Prompt): Prompt {
    if (!this.#progress) return prompt;
    return {
      ...prompt,
      images: [],
      blocks: prompt.blocks.slice(this.#progress.prompt.blocks.length),
    };
  }

  /** Readies it for another turn. False if its transcript is damaged, or it has grown too large. */
  async prepare({ prompt, spendCap }: Call, contextTokens: number): Promise<boolean> {
    if (!this.#progress) return false;
    const { transcript } = this.#progress;
    const input = this.#tokensWith(prompt);
    const uncached = costAt(this.seat.price, { input, cachedInput: 0, output: 0 }) ?? 0;
    if (input > contextTokens * MOST_FULL || uncached > (spendCap ?? Infinity)) return false;
    try {
      // The CLI starts here, outside its sandbox, so nothing that a command left may stay.
      for (const folder of [this.workdir.empty, this.workdir.tmp]) {
        await rm(folder, { recursive: true });
        await mkdir(folder);
      }
      return (await stat(transcript.path)).size === transcript.bytes;
    } catch {
      return false;
    }
  }

  /** Takes note of a turn that ended well. False if the session cannot be carried on from it. */
  async advance({ prompt, boundary }: Call, outcome: CliOutcome): Promise<boolean> {
    const { sessionId: id, usage, text } = outcome;
    const files = await readdir(this.workdir.home, { recursive: true });
    const name = files.find((file) => file.endsWith(`${id}.jsonl`));
    if (!id || !name) return false;
    const path = join(this.workdir.home, name);
    const content = await readFile(path);
    let reported = 0;
    let summarised = false;
    jsonLines((line) => {
      const told = this.adapter.readTranscript(line);
      reported = told.tokens ?? reported;
      summarised ||= told.summarised;
    })(content.toString());
    const tokens = Math.max(reported, this.#tokensWith(prompt) + estimateTokens(text));
    const transcript = { path, bytes: content.length };
    this.#progress = { id, prompt, boundary, tokens, usage, transcript };
    return !summarised;
  }

  #tokensWith(prompt: Prompt): number {
    const unsent = this.unsent(prompt);
    return (this.#progress?.tokens ?? 0) + estimateTokens(promptBody(unsent)) +
      tokensOfImages(unsent.images);
  }

  [Symbol.asyncDispose](): PromiseLike<void> {
    return this.cleanup.disposeAsync();
  }
}
