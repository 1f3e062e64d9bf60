// What every command that starts a proceeding does, from its input to its exit status.
import type { Client } from "../client/client.ts";
import type { AlikeRequest } from "../contract/history_requests.ts";
import { describeEstimate, type Estimate } from "../rules/core/estimate.ts";
import { withAttachments } from "./attachments.ts";
import type { Flags, Values } from "./command.ts";
import type { Context } from "./context.ts";
import { textFrom } from "./input.ts";
import { type ATTACH_FLAGS, documentsFrom, inputCameLate } from "./piped_input.ts";
import { TONES } from "./terminal.ts";

export const NO_WAIT_FLAG = {
  "no-wait": { help: "Print the id and return at once" },
} as const satisfies Flags;

interface Launch<Typed, Started> {
  /** The brief or question as it was typed, where `-` is standard input. */
  typed: Typed;
  /** Set where an earlier verdict on the same words may answer them. */
  asks?: Omit<AlikeRequest, "question">;
  start(api: Client, text: Typed | string, attachments: string[]): Promise<Started>;
  /** The estimate, where its warnings should come before anything is spent. */
  preview?(api: Client): Promise<Estimate | undefined>;
  /** The lines that say that it has started. */
  announce(started: Started, estimate: string): string[];
  /** What follows a result that counts. It gives the exit status. */
  finish?(id: string, exit: number): Promise<number>;
}

export function warnOf(context: Context, warnings: string[]): void {
  for (const warning of warnings) context.note(`${TONES.warn("Warning:")} ${warning}`);
}

export async function launch<
  Typed extends string | undefined,
  Started extends { id: string; estimate: Estimate },
>(
  context: Context,
  flags: Values<typeof ATTACH_FLAGS & typeof NO_WAIT_FLAG>,
  { typed, asks, preview, start, announce, finish }: Launch<Typed, Started>,
): Promise<number> {
  const waiting = import("./waiting.ts");
  const documents = await documentsFrom(context, flags, typed);
  const text = typed && await textFrom(typed);
  if (asks && text && !documents.paths.length && !documents.piped) {
    const { showAskedBefore } = await import("./asked_before.ts");
    await showAskedBefore(context, { ...asks, question: text }, !flags["no-wait"]);
  }
  const foreseen = preview && await context.withKeys(preview);
  const early = foreseen?.warnings ?? [];
  warnOf(context, early);
  if (foreseen?.parts && context.interactive) context.warn(describeEstimate(foreseen));
  if (early.length && context.interactive) context.confirm("Nothing has been spent yet.");
  const started = await withAttachments(
    context,
    documents,
    (attachments) => context.withKeys((api) => start(api, text, attachments)),
  );
  warnOf(context, started.estimate.warnings.filter((warning) => !early.includes(warning)));
  for (const line of announce(started, describeEstimate(started.estimate))) context.note(line);
  const exit = (await waiting).waitUnless(flags["no-wait"], context, started.id);
  if (await inputCameLate(context, documents, started.id, exit)) return 4;
  return finish ? await finish(started.id, await exit) : await exit;
}
