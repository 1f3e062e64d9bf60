// Progress on standard error: a line for all that is on the record and, on a terminal, a few more
// below them that are rewritten as the members speak.
import { type Live, proseSoFar, secondsLeft, type Wait } from "../contract/live.ts";
import { oneLine } from "../lib/text.ts";
import { usageLine } from "../reports/usage.ts";
import { partsDone, slotPerSeat } from "../rules/core/batch.ts";
import { nameOf } from "../rules/core/proceeding.ts";
import { byProcedure, callLimitOf, type Proceeding } from "../rules/procedures.ts";
import { evalNews } from "./eval_news.ts";
import { juryNews } from "./jury_news.ts";
import type { Layout } from "./layout.ts";
import { meetingNews } from "./meeting_news.ts";
import {
  clip,
  code,
  columns,
  dim,
  inSeatColour,
  isLiveTerminal,
  widthOf,
  write,
} from "./terminal.ts";

const REDRAW_MS = 30;
const COUNTDOWN_MS = 200;

const newsOf = byProcedure<[told: number, layout: Layout], string[]>({
  meeting: meetingNews,
  jury: juryNews,
  eval: evalNews,
});

function liveLines(state: Proceeding, live: Live): string[] {
  const width = columns() - 1;
  const line = (label: string, text: string, colour = (text: string) => text) => {
    const head = clip(label, width / 2);
    return `${colour(head)}  ${
      dim(clip(text.slice(-4 * width), width - widthOf(head) - 2, "end"))
    }`;
  };
  const batch = state.batch ?? { step: "", slots: [] };
  const { step } = batch;
  const speakers = slotPerSeat(batch).map(({ seat, done, replies }) => {
    const { text = "", activity = [] } = live.speech[seat] ?? {};
    const tool = activity.at(-1);
    const fault = replies.at(-1)?.fault;
    // Ballots are revealed together, to the owner too.
    const words = step === "ballot" ? "" : proseSoFar(text);
    const doing = tool
      ? `${tool.tool} ${tool.detail}`
      : fault
      ? `trying again: ${fault.message}`
      : "thinking…";
    const wait = live.waits[seat];
    const label = `${nameOf(state, seat)} · ${partsDone(batch, seat) ?? step}`;
    const now = wait ? `asking again in ${secondsLeft(wait, Date.now())} s` : words || doing;
    return line(label, done ? "done" : now, (text) => inSeatColour(seat, text));
  });
  const checks = Object.entries(live.checks).slice(-1).map(([command, output]) =>
    line(command, output)
  );
  const doing = live.trouble ?? (live.pausing ? "pausing" : state.status);
  const footer = `${doing} · ${usageLine(state.spent)} · limit ${callLimitOf(state)} calls`;
  return [...speakers, ...checks, dim(clip(footer, width))];
}

const waitLine = (state: Proceeding, seat: string, { cause, ms }: Wait): string =>
  oneLine(`Waiting ${Math.ceil(ms / 1000)} s for ${nameOf(state, seat)}. ${cause}`);

export class Progress {
  #told = 0;
  #seq = 0;
  #trouble: string | null = null;
  #waitsTold: Live["waits"] = {};
  #drawn = 0;
  #redraw: ReturnType<typeof setTimeout> | undefined;
  #liveLines: () => string[] = () => [];

  constructor(private layout: Layout) {}

  show(state: Proceeding, live: Live): void {
    if (state.seq !== this.#seq) {
      const news = newsOf(state, this.#told, this.layout);
      this.#tell(news);
      this.#told += news.length;
      this.#seq = state.seq;
    }
    if (live.trouble && live.trouble !== this.#trouble) this.#tell([live.trouble]);
    this.#trouble = live.trouble;
    for (const [seat, wait] of Object.entries(live.waits)) {
      if (wait.until !== this.#waitsTold[seat]?.until) this.#tell([waitLine(state, seat, wait)]);
    }
    this.#waitsTold = live.waits;
    this.#liveLines = () => liveLines(state, live);
    if (isLiveTerminal(Deno.stderr)) this.#redraw ??= setTimeout(() => this.#draw(), REDRAW_MS);
  }

  clear(): void {
    clearTimeout(this.#redraw);
    this.#redraw = undefined;
    write(Deno.stderr, this.#erasure());
  }

  finish(): void {
    this.clear();
    write(Deno.stderr, "\n");
  }

  #tell(news: string[]): void {
    if (news.some(Boolean)) {
      write(Deno.stderr, `${this.#erasure()}${news.filter(Boolean).join("\n")}\n`);
    }
  }

  #draw(): void {
    this.#redraw = undefined;
    const lines = this.#liveLines();
    write(Deno.stderr, `${this.#erasure()}${lines.join("\n")}\n`);
    this.#drawn = lines.length;
    // Nothing arrives during a wait, and its seconds must still count down.
    if (Object.keys(this.#waitsTold).length) {
      this.#redraw = setTimeout(() => this.#draw(), COUNTDOWN_MS);
    }
  }

  #erasure(): string {
    const lines = this.#drawn;
    this.#drawn = 0;
    return lines ? code(`${lines}A`) + code("J") : "";
  }
}
