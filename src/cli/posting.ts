// Has the server post a review, and shows it in a GitHub Actions job if that fails.
import { read } from "../client/client.ts";
import type { PostOutcome } from "../contract/post_outcome.ts";
import { messageOf } from "../lib/errors.ts";
import { plural } from "../lib/format.ts";
import { Refusal } from "../rules/core/refusal.ts";
import type { Context } from "./context.ts";

export class Poster {
  /** Opened at once, as a command soon gives up the right to write. */
  #jobSummary: Deno.FsFile | undefined;

  constructor(private context: Context) {
    const path = Deno.env.get("GITHUB_STEP_SUMMARY");
    try {
      if (path) this.#jobSummary = Deno.openSync(path, { append: true, create: true });
    } catch (error) {
      context.warn(`The job's summary cannot be written: ${messageOf(error)}`);
    }
  }

  /** Says on standard error how it went. */
  async post(id: string): Promise<PostOutcome> {
    const { context } = this;
    context.note("Posting to GitHub…");
    const outcome = await read((await context.api()).meetings[":id"].post.$post({ param: { id } }));
    if (outcome.posted) {
      const { url, added, edited, warnings } = outcome;
      context.note(`Posted ${plural(added, "new comment")}, and updated ${edited}: ${url}`);
      for (const warning of warnings) context.warn(warning);
      return outcome;
    }
    this.#failed(id, outcome.reason);
    if (this.#jobSummary) {
      const summary = new Blob([outcome.summary, "\n"]).stream();
      await summary.pipeTo(this.#jobSummary.writable);
      for (const line of outcome.annotations) context.warn(line);
      context.warn("The review is in the job's summary instead.");
    }
    return outcome;
  }

  /** The exit status of a review that is then posted. A failed post shows only through a 0. */
  async afterVerdict(id: string, exit: number): Promise<number> {
    const outcome = await this.post(id).catch((error) => this.#failed(id, messageOf(error)));
    return exit || (outcome?.posted ? 0 : 1);
  }

  #failed(id: string, reason: string): undefined {
    this.context.warn(`moot: ${reason}\nThe result is kept. Try again with \`moot post ${id}\`.`);
  }
}

/** What follows a review with --post. It refuses before anything is spent. */
export function posting(
  context: Context,
  flags: { "pr"?: string; "no-wait"?: boolean },
): Poster["afterVerdict"] {
  if (flags.pr === undefined) {
    throw new Refusal("invalid", "--post needs a pull request. Name it with --pr.");
  }
  if (flags["no-wait"]) {
    throw new Refusal("invalid", "--post has to wait. With --no-wait, run `moot post ID` later.");
  }
  const poster = new Poster(context);
  return (id, exit) => poster.afterVerdict(id, exit);
}
