// Reviews and their comments for the GitHub stand-in, by the rules in GitHub's docs. Diffs are git's.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { exampleOf } from "./github.ts";

const MOST_CHARACTERS = 65_536;

export const refusal = (status, message, headers) =>
  Response.json({ message }, { status, headers });

const invalid = (...errors) =>
  Response.json({ message: "Unprocessable Entity", errors }, { status: 422 });

/** Each hunk's line numbers, by side. */
const hunksOf = (patch = "") =>
  [...patch.matchAll(/^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/gm)].map(
    ([, left, lefts = 1, right, rights = 1]) => ({
      LEFT: (line) => line >= +left && line < +left + +lefts,
      RIGHT: (line) => line >= +right && line < +right + +rights,
    }),
  );

function paged({ params: { page = 1, per_page = 30 }, request }, items, pageSize) {
  const size = Math.min(per_page, pageSize);
  const next = new URL(request.url);
  next.searchParams.set("page", page + 1);
  const headers = page * size < items.length ? { link: `<${next}>; rel="next"` } : {};
  return Response.json(items.slice((page - 1) * size, page * size), { headers });
}

/**
 * `pull()` gives the pull request as it is now. The token is an Actions one until `login` is set.
 * `trouble(call)` may give a Response in place of the usual one.
 */
export function serveReviews(github, root, pull) {
  const state = { reviews: [], comments: [], login: null, pageSize: 100, trouble() {} };
  let ids = 0;
  const git = (...args) =>
    execFileSync("git", ["-C", join(root, "acme/shop"), ...args], { encoding: "utf8" });

  function filesAt(commit) {
    const diff = (...args) => git("diff", "-M", `${pull().base.sha}...${commit}`, ...args);
    return diff("--name-status").trim().split("\n").filter(Boolean).map((row) => {
      const [, ...names] = row.split("\t");
      const patch = diff("--", ...names).match(/^@@[^]*(?=\n$)/m)?.[0];
      return {
        ...exampleOf("pulls/list-files")[0],
        filename: names.at(-1),
        previous_filename: names.length > 1 ? names[0] : undefined,
        changes: patch?.match(/^[+-]/gm).length ?? 0,
        patch,
      };
    });
  }

  function faultIn({ body, commit_id = pull().head.sha }, comments) {
    if (!git("rev-list", pull().head.sha).includes(commit_id)) {
      return "commit_id is not part of the pull request";
    }
    if (!body || [{ body }, ...comments].some((each) => each.body.length > MOST_CHARACTERS)) {
      return "Body is missing or too long (maximum is 65536 characters)";
    }
    const files = filesAt(commit_id);
    for (const { path, line, side, start_line, start_side } of comments) {
      const patch = files.find(({ filename }) => filename === path)?.patch;
      const hunk = hunksOf(patch).find((each) => each[side](line));
      if (!hunk) return "Pull request review thread line must be part of the diff";
      if (start_line !== undefined && !(start_line < line && hunk[start_side]?.(start_line))) {
        return "Pull request review thread start line must precede the end line, in the same hunk";
      }
    }
  }

  function keep(kind, fields) {
    const [example] = exampleOf(`pulls/list-${kind === "reviews" ? kind : "review-comments"}`);
    const id = ++ids;
    const user = { ...example.user, login: state.login ?? "github-actions[bot]" };
    const unset = { in_reply_to_id: undefined, start_line: null, start_side: null };
    const html_url = `${pull().html_url}#${kind}-${id}`;
    state[kind].push({ ...example, ...unset, id, user, html_url, ...fields });
    return state[kind].at(-1);
  }

  function edit(kind, id, { body }) {
    const found = state[kind].find((each) => each.id === id);
    if (!found) return refusal(404, "Not Found");
    return body.length > MOST_CHARACTERS ? invalid("Too long") : Object.assign(found, { body });
  }

  const handlers = {
    "users/get-authenticated": () =>
      state.login
        ? { ...exampleOf("users/get-authenticated"), login: state.login }
        : refusal(403, "Resource not accessible by integration"),
    "pulls/list-files": (call) => paged(call, filesAt(pull().head.sha), state.pageSize),
    "pulls/list-reviews": (call) => paged(call, state.reviews, state.pageSize),
    "pulls/list-review-comments": (call) => paged(call, state.comments, state.pageSize),
    "pulls/create-review"({ body: { comments = [], commit_id = pull().head.sha, ...review } }) {
      const fault = faultIn({ ...review, commit_id }, comments);
      if (fault) return invalid(fault);
      for (const comment of comments) keep("comments", { ...comment, commit_id });
      return keep("reviews", { ...review, commit_id });
    },
    "pulls/create-review-comment"({ body }) {
      const fault = faultIn(body, [body]);
      return fault ? invalid(fault) : Response.json(keep("comments", body), { status: 201 });
    },
    "pulls/update-review": ({ params, body }) => edit("reviews", params.review_id, body),
    "pulls/update-review-comment": ({ params, body }) => edit("comments", params.comment_id, body),
  };
  for (const [id, handle] of Object.entries(handlers)) {
    github.on(id, (call) => state.trouble(call) || handle(call));
  }
  return Object.assign(state, {
    keep,
    writes: () => github.requests.filter(({ request }) => request.method !== "GET"),
  });
}
