// A stand-in for GitHub on loopback. It holds every request to GitHub's own OpenAPI description,
// and serves bare repositories through git's backend.
import assert from "node:assert/strict";
import { join } from "node:path";
import spec from "@octokit/openapi/generated/api.github.com.json" with { type: "json" };
import { Ajv } from "ajv";
import { answerGit } from "../workspace/git_server.ts";

export const GITHUB_TOKEN = "stand-in-7Qm2Xw9Lk4Rt8Zp3";

const ajv = new Ajv({ strict: false, validateFormats: false });

const referred = (node) =>
  node?.$ref ? node.$ref.split("/").slice(1).reduce((parent, key) => parent[key], spec) : node;

/** Only what an operation uses is expanded and compiled. Ajv knows `nullable` only beside `type`. */
function expanded(node) {
  if (Array.isArray(node)) return node.map(expanded);
  if (!node || typeof node !== "object") return node;
  const whole = referred(node);
  const kept = Object.entries(whole).filter(([key]) => key !== "nullable" || whole.type);
  return Object.fromEntries(kept.map(([key, value]) => [key, expanded(value)]));
}

const schemaFaults = (schema, value, name) =>
  ajv.validate(expanded(schema), value) ? [] : [ajv.errorsText(ajv.errors, { dataVar: name })];

function operationNamed(id) {
  for (const [path, methods] of Object.entries(spec.paths)) {
    for (const [method, operation] of Object.entries(methods)) {
      if (operation.operationId !== id) continue;
      const pattern = new RegExp(`^${path.replace(/\{(\w+)\}/g, "(?<$1>[^/]+)")}$`);
      return { ...operation, method: method.toUpperCase(), pattern };
    }
  }
  throw new Error(`GitHub has no operation ${id}`);
}

/** A copy of GitHub's own example of an operation's successful answer. */
export function exampleOf(id) {
  const [, response] = Object.entries(operationNamed(id).responses).find(([code]) => code < 300);
  const { examples } = referred(response).content["application/json"];
  return structuredClone(referred(Object.values(examples)[0]).value);
}

/** The parameters with their types, and all that the description would not accept. */
function judge(operation, given, body) {
  const declared = (operation.parameters ?? []).map(referred);
  const params = {};
  const faults = Object.keys(given).filter((key) => !declared.some(({ name }) => name === key))
    .map((key) => `there is no parameter ${key}`);
  for (const { name, required, schema } of declared) {
    if (!(name in given) && !required) continue;
    params[name] = referred(schema).type === "integer" ? Number(given[name]) : given[name];
    faults.push(...schemaFaults(schema, params[name], name));
  }
  const schema = operation.requestBody?.content["application/json"].schema;
  if (body !== undefined && !schema) faults.push("it takes no body");
  else if (body !== undefined || operation.requestBody?.required) {
    faults.push(...schemaFaults(schema, body, "body"));
    const known = referred(schema).properties;
    const unknown = Object.keys(body ?? {}).filter((key) => known && !(key in known));
    faults.push(...unknown.map((key) => `there is no field ${key}`));
  }
  return { params, faults };
}

const failure = (status, message) => Response.json({ message }, { status });

/**
 * Use with `await using`: it then fails the test if any request broke the description.
 * `root` holds the bare repositories, as OWNER/NAME. `isPrivate` makes everything need the token.
 */
export function startGitHub(root, { isPrivate = true } = {}) {
  const handlers = new Map();
  const pulls = new Map();
  const requests = [];
  const faults = [];

  async function answer(request) {
    const { pathname, searchParams } = new URL(request.url);
    const sent = request.headers.get("authorization");
    if (!pathname.startsWith("/api/v3/")) {
      const signedIn = sent === `Basic ${btoa(`x-access-token:${GITHUB_TOKEN}`)}`;
      return isPrivate && !signedIn ? failure(403, "Forbidden") : await answerGit(root, request);
    }
    const path = pathname.slice("/api/v3".length);
    const text = await request.text();
    const body = text ? JSON.parse(text) : undefined;
    const found = [...handlers.values()]
      .find(({ operation }) => operation.method === request.method && operation.pattern.test(path));
    if (!found) {
      faults.push(`${request.method} ${path} is not expected`);
      return failure(404, "Not Found");
    }
    const { operation, handle } = found;
    const given = { ...Object.fromEntries(searchParams), ...path.match(operation.pattern).groups };
    const judged = judge(operation, given, body);
    if (!request.headers.get("user-agent")) judged.faults.push("it has no User-Agent");
    const call = { operation: operation.operationId, params: judged.params, body, request };
    requests.push(call);
    faults.push(...judged.faults.map((fault) => `${operation.operationId}: ${fault}`));
    if (judged.faults.length) return failure(422, "Validation Failed");
    if (sent && !sent.endsWith(` ${GITHUB_TOKEN}`)) return failure(401, "Bad credentials");
    if (!sent && isPrivate) return failure(404, "Not Found");
    const result = await handle(call);
    return result instanceof Response ? result : Response.json(result);
  }

  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, answer);
  const url = `http://127.0.0.1:${server.addr.port}`;
  const github = {
    url,
    env: { GITHUB_API_URL: `${url}/api/v3`, GH_TOKEN: GITHUB_TOKEN },
    /** Each has its `operation`, `params`, `body` and `request`. */
    requests,
    /** Answers an operation, such as "pulls/create-review", with a Response or a value for JSON. */
    on(id, handle) {
      handlers.set(id, { operation: operationNamed(id), handle });
    },
    /** Opens a pull request from a repository's `branch` to its `base`, or pushes to one. */
    openPull(repo, { name = "acme/shop", number = 7, branch, base = "main", ...words }) {
      const bare = join(root, name);
      repo.git("init", "--quiet", "--bare", "--initial-branch=main", bare);
      const refs = [`${base}:refs/heads/${base}`, `${branch}:refs/pull/${number}/head`];
      repo.git("push", "--quiet", "--force", bare, ...refs);
      const pull = { ...exampleOf("pulls/get"), ...words, number };
      pull.html_url = `${url}/${name}/pull/${number}`;
      Object.assign(pull.head, { ref: branch, sha: repo.git("rev-parse", branch) });
      Object.assign(pull.base, { ref: base, sha: repo.git("rev-parse", base) });
      pull.base.repo.clone_url = `${url}/${name}.git`;
      pulls.set(`${name}#${number}`, pull);
      return pull;
    },
    async [Symbol.asyncDispose]() {
      await server.shutdown();
      assert.deepEqual(faults, []);
    },
  };
  github.on(
    "pulls/get",
    ({ params: { owner, repo, pull_number } }) =>
      pulls.get(`${owner}/${repo}#${pull_number}`) ?? failure(404, "Not Found"),
  );
  return github;
}
