// The requests that posting makes, one at a time and at the pace that GitHub's docs ask for.
import * as z from "zod";
import { messageOf } from "../lib/errors.ts";
import type { PullRequestFacts } from "../rules/core/workspace.ts";
import type { GitHub } from "../integrations/github/client.ts";

const BETWEEN_WRITES_MS = 1000;
const SECONDARY_LIMIT_MS = 60_000;
/** For all the waits of one post together. */
const PATIENCE_MS = 5 * 60_000;
const ATTEMPTS = 4;
const ACTIONS_LOGIN = "github-actions[bot]";
const PULL = "/repos/{owner}/{repo}/pulls/{pull_number}";

const PullFile = z.object({
  filename: z.string(),
  previous_filename: z.string().optional(),
  changes: z.number().default(1),
  /** Left out for a binary file, or a very large change. */
  patch: z.string().optional(),
});
export type PullFile = z.infer<typeof PullFile>;

const Account = z.object({ login: z.string() });

const PostedText = z.object({
  id: z.number(),
  user: Account.nullable(),
  body: z.string().nullish().transform((body) => body?.replaceAll("\r\n", "\n") ?? ""),
  html_url: z.string(),
  commit_id: z.string().nullish(),
  /** A comment's last line in `commit_id`. Null once it is outdated. */
  line: z.number().nullish(),
  in_reply_to_id: z.number().nullish(),
});
export type PostedText = z.infer<typeof PostedText>;

export interface DraftComment {
  path: string;
  body: string;
  line: number;
  side: string;
  start_line?: number;
  start_side?: string;
}

type Reply = { status: number; headers: Record<string, string | number | undefined> };

const replyTo = (error: unknown): Reply | undefined => (error as { response?: Reply }).response;

export const httpStatusOf = (error: unknown): number | undefined => replyTo(error)?.status;

/** How long a rate limit asks to be left alone, or null if the error is no rate limit. */
export function rateLimitMs(error: unknown, attempt = 0): number | null {
  const reply = replyTo(error);
  if (!reply || ![403, 429].includes(reply.status)) return null;
  const { status, headers } = reply;
  const after = Number(headers["retry-after"]);
  if (after >= 0) return after * 1000;
  const reset = Number(headers["x-ratelimit-reset"]);
  if (headers["x-ratelimit-remaining"] === "0" && reset) {
    return Math.max(reset * 1000 - Date.now(), 0) + 1000;
  }
  const isLimit = status === 429 || /rate limit/i.test(messageOf(error));
  return isLimit ? SECONDARY_LIMIT_MS * 2 ** attempt : null;
}

const pause = (ms: number): Promise<void> => new Promise((done) => setTimeout(done, ms));

export class PullApi {
  #patienceMs = PATIENCE_MS;
  #hasWritten = false;
  #pull: { owner: string; repo: string; pull_number: number };

  constructor(private github: GitHub, { owner, repository, number }: PullRequestFacts) {
    this.#pull = { owner, repo: repository, pull_number: number };
  }

  /** A POST that got no clear answer is not sent again: GitHub may have made it all the same. */
  async #send(route: string, fields: object = {}): Promise<Reply & { data: unknown }> {
    if (!route.startsWith("GET")) {
      if (this.#hasWritten) await pause(BETWEEN_WRITES_MS);
      this.#hasWritten = true;
    }
    const named = Object.entries(this.#pull).filter(([name]) => route.includes(`{${name}}`));
    for (let attempt = 0;; attempt++) {
      try {
        return await this.github.request(route, { ...Object.fromEntries(named), ...fields });
      } catch (error) {
        const mayPass = (httpStatusOf(error) ?? 0) >= 500 && !route.startsWith("POST");
        const waitMs = rateLimitMs(error, attempt) ?? (mayPass ? 1000 * 2 ** attempt : Infinity);
        if (attempt + 1 === ATTEMPTS || waitMs > this.#patienceMs) throw error;
        this.#patienceMs -= waitMs;
        await pause(waitMs);
      }
    }
  }

  async #list<Item>(what: string, item: z.ZodType<Item>): Promise<Item[]> {
    const items: Item[] = [];
    let reply = await this.#send(`GET ${PULL}/${what}`, { per_page: 100 });
    while (true) {
      items.push(...z.array(item).parse(reply.data));
      const next = `${reply.headers.link}`.match(/<([^<>]+)>;\s*rel="next"/)?.[1];
      if (!next) return items;
      reply = await this.#send(`GET ${next}`);
    }
  }

  /** The account that the token posts as. An app's token, as in Actions, may not ask. */
  async login(): Promise<string> {
    try {
      return Account.parse((await this.#send("GET /user")).data).login;
    } catch (error) {
      if (httpStatusOf(error) !== 403 || rateLimitMs(error) !== null) throw error;
      return Deno.env.get("MOOT_GITHUB_LOGIN")?.trim() || ACTIONS_LOGIN;
    }
  }

  async head(): Promise<string> {
    const { data } = await this.#send(`GET ${PULL}`);
    return z.object({ head: z.object({ sha: z.string() }) }).parse(data).head.sha;
  }

  files(): Promise<PullFile[]> {
    return this.#list("files", PullFile);
  }

  texts(what: "reviews" | "comments"): Promise<PostedText[]> {
    return this.#list(what, PostedText);
  }

  /** Always a plain comment: it neither approves nor blocks. */
  async addReview(body: string, commit?: string, comments?: DraftComment[]): Promise<PostedText> {
    const fields = { event: "COMMENT", body, commit_id: commit, comments };
    return PostedText.parse((await this.#send(`POST ${PULL}/reviews`, fields)).data);
  }

  async addComment(comment: DraftComment, commit: string): Promise<void> {
    await this.#send(`POST ${PULL}/comments`, { ...comment, commit_id: commit });
  }

  async editReview(id: number, body: string): Promise<void> {
    await this.#send(`PUT ${PULL}/reviews/{review_id}`, { review_id: id, body });
  }

  async editComment(id: number, body: string): Promise<void> {
    const route = "PATCH /repos/{owner}/{repo}/pulls/comments/{comment_id}";
    await this.#send(route, { comment_id: id, body });
  }
}
