// Shows earlier verdicts on the same question, before a new one is paid for.
import { read } from "../client/client.ts";
import { alikeLine } from "../contract/history.ts";
import type { AlikeRequest } from "../contract/history_requests.ts";
import { quoted } from "../lib/text.ts";
import { Refusal } from "../rules/core/refusal.ts";
import type { Context } from "./context.ts";
import { bold, clip, dim } from "./terminal.ts";

const ANSWER_WIDTH = 200;

/** Only a person who is watching the result is asked. For a script, nothing else changes. */
export async function showAskedBefore(context: Context, json: AlikeRequest, mayAsk: boolean) {
  const { json: asJson, quiet } = context.flags;
  if (quiet) return;
  const api = await context.api();
  // Whatever is wrong with the question or the server, starting it will say.
  const found = await read(api.recall.alike.$post({ json })).catch(() => []);
  if (!found.length) return;
  context.note(bold("A question like this was asked before:"));
  for (const each of found) {
    context.note(`  ${quoted(each.question)}\n  ${quoted(clip(each.decided, ANSWER_WIDTH))}`);
    context.note(dim(`  ${alikeLine(each)} · moot show ${each.id}\n`));
  }
  const isWatched = mayAsk && !asJson && context.interactive && Deno.stdout.isTerminal();
  if (isWatched && !context.agrees("Ask it again?")) {
    throw new Refusal("needs-confirmation", "Nothing was asked, and nothing was spent.");
  }
}
