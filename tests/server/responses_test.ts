// Calls every route, and holds each real response against the API's own description.
import assert from "node:assert/strict";
import { Ajv2020 } from "ajv/dist/2020.js";
import { join } from "node:path";
import { sandboxLack } from "../../src/workspace/sandbox.ts";
import { fixture } from "../documents/support.ts";
import { agreeable, reply, startFakeProvider } from "../support/fake_provider/mod.ts";
import { inProcessMoot, testWith, until } from "../support/moot.ts";
import { makeRepo } from "../support/repo.ts";
import { PYTHON, standIns } from "../support/security.ts";
import { hasTool, realTools } from "../support/tools.ts";

/** These need a git host and another device. Their own tests call them. */
const ELSEWHERE = [
  "POST /workspaces/clone",
  "POST /meetings/{id}/post",
  "POST /pair",
  "DELETE /lan/devices/{id}",
];

/** `call("GET /meetings/{id}", { id, query, body })` gives the response, once it fits its schema. */
async function describedApi(moot) {
  const { paths, components } = await (await moot.fetch("/api/openapi.json")).json();
  const ajv = new Ajv2020({ strict: false });
  const uncalled = new Set(
    Object.entries(paths).flatMap(([path, methods]) =>
      Object.keys(methods).map((method) => `${method.toUpperCase()} ${path.slice("/api".length)}`)
    ),
  );
  async function call(route, { query, body, refused = false, ...params } = {}) {
    const [method, template] = route.split(" ");
    const path = template.replace(/\{(\w+)\}/g, (_, name) => encodeURIComponent(params[name]));
    const response = await moot.fetch(`/api${path}?${new URLSearchParams(query)}`, {
      method,
      body,
    });
    const type = response.headers.get("content-type").split(";")[0];
    const value = type === "application/json"
      ? await response.json()
      : await response.body.cancel();
    assert.equal(response.ok, !refused, `${route}: ${value?.error?.message}`);
    const { content } = paths[`/api${template}`][method.toLowerCase()].responses["2XX"];
    const described = refused ? { schema: components.schemas.Failure } : content[type];
    if (!refused) uncalled.delete(route);
    if (!refused && content["application/octet-stream"]) return value;
    assert.ok(described, `${route} answered with ${type}`);
    if (type !== "application/json") return value;
    assert.ok(Object.keys(described.schema).length, `${route} has no schema`);
    assert.ok(ajv.validate(described.schema, value), `${route}: ${JSON.stringify(ajv.errors)}`);
    return value;
  }
  const closed = (id) =>
    until(async () => (await call("GET /meetings/{id}", { id })).status === "complete");
  return { call, closed, uncalled };
}

async function connections({ call }, provider) {
  const at = { type: "compatible", baseUrl: provider.baseUrl("compatible") };
  await call("POST /discovery", { body: {} });
  await call("POST /models", { body: at });
  await call("POST /prices/update");
  await call("POST /connections/test", { body: { ...at, model: "model-a" } });
  for (const name of ["a", "b", "c", "spare"]) {
    await call("POST /connections", { body: { ...at, name, model: `model-${name}` } });
  }
  await call("GET /connections/{name}", { name: "spare" });
  await call("PATCH /connections/{name}", { name: "spare", body: { perspective: "Skeptic" } });
  await call("POST /connections/{name}/test", { name: "spare", body: {} });
  await call("DELETE /connections/{name}", { name: "spare" });
  await call("GET /connections/{name}", { name: "spare", refused: true });
  const members = [..."abc"].map((connection) => ({ connection }));
  await call("POST /councils", { body: { name: "Old", members, settings: { cycles: 1 } } });
  await call("PATCH /councils/{name}", { name: "Old", body: { name: "Three" } });
  await call("PUT /councils/default", { body: { council: "Three" } });
  await call("GET /councils/{name}", { name: "Three" });
  const council = await call("GET /councils/{name}/export", { name: "Three" });
  await call("POST /councils/import", { body: { council, name: "Shared" } });
  for (const list of ["connections", "councils", "providers", "doctor"]) await call(`GET /${list}`);
}

async function meetingsAndHistory({ call, closed }, opening) {
  const upload = () =>
    call("POST /documents", { query: { name: "a.txt" }, body: "Twelve places." });
  await call("DELETE /documents/{id}", await upload());
  await using site = Deno.serve({ hostname: "127.0.0.1", port: 0 }, () => new Response("A page."));
  await call("POST /documents/fetch", { body: { url: `http://127.0.0.1:${site.addr.port}` } });
  const { id: document } = await upload();
  await call("GET /documents/{id}", { id: document });
  await call("GET /documents/{id}/preview", { id: document });
  const photo = { query: { name: "a.jpg" }, body: fixture("turned.jpg") };
  const { id: picture } = await call("POST /documents", photo);
  await call("GET /documents/{id}/images/{at}", { id: picture, at: 0 });
  const body = { brief: "Which database?", attachments: [document, picture] };
  await call("POST /estimate", { body });
  const { id } = await call("POST /meetings", { body });
  await call("POST /meetings/{id}/messages", { id, body: { text: "It must work offline." } });
  await call("POST /meetings/{id}/pause", { id });
  await call("POST /meetings/{id}/stop", { id });
  opening.resolve();
  await call("POST /meetings/{id}/resume", { id, body: {} });
  await closed(id);
  await call("POST /meetings/{id}/reconvene", { id, body: { instruction: "And backups?" } });
  await closed(id);
  await call("GET /meetings/{id}/documents/{document}/preview", { id, document });
  await call("GET /meetings/{id}/documents/{document}/images/{at}", {
    id,
    document: picture,
    at: 0,
  });
  await call("PATCH /meetings/{id}/labels", { id, body: { tags: ["storage"], project: "Gym" } });
  for (const part of ["events", "export", "documents", "labels", "deletion"]) {
    await call(`GET /meetings/{id}/${part}`, { id });
  }
  await until(async () => (await call("GET /recall", { query: { words: "backups" } })).length);
  await call("POST /recall/alike", { body: { question: "Which database?" } });
  await call("POST /meetings/{id}/outcome", { id, body: { right: null } });
  await call("GET /stats");
  await call("GET /meetings", { query: { search: "database" } });
  const [first] = await call("GET /calls", { query: { meeting: id } });
  await call("GET /calls/{id}", first);
  await call("GET /logs");
  await call("DELETE /meetings/{id}/documents", { id });
  await call("PUT /settings", { body: { keep: 100 } });
  for (const path of ["history", "history/changes", "settings"]) await call(`GET /${path}`);
  await call("DELETE /meetings/{id}", { id });
  await call("POST /demo", { body: { paced: false } });
}

async function juries({ call, closed }) {
  const body = { question: "Merge?", options: ["Merge", "Wait"], topic: "general" };
  await call("POST /juries/preview", { body });
  const { id } = await call("POST /juries", { body });
  await closed(id);
  await call("POST /juries/{id}/outcome", { id, body: { position: "Wait" } });
  const { rules } = (await call("GET /reflection")).proposal;
  await call("POST /reflection/dismissal");
  await call("POST /reflection/approval", { body: { rules } });
  await call("DELETE /juries/{id}/outcome", { id });
  const file = { name: "a.csv", base64: btoa("question,answer,options\nMerge?,B,Merge|Wait") };
  await call("POST /evals/preview", { body: { file } });
  await closed((await call("POST /evals", { body: { file } })).id);
  await call("POST /weights", { body: { rule: "a | general | 1.5" } });
  await call("GET /weights");
  await call("DELETE /weights", { query: { juror: "a", topic: "general" } });
}

async function workspaces({ call, closed }, repo) {
  const { path } = repo;
  await call("GET /playbooks");
  await call("GET /workspaces/browse", { query: { path } });
  await call("GET /workspaces/changes", { query: { path } });
  await call("POST /workspaces/inspect", { body: { path } });
  await call("POST /workspaces/attach", { body: { path, file: "notes.rtf" } });
  for (const fate of ["discard", "apply"]) {
    const settings = { level: "workspace-write" };
    const { id } = await call("POST /meetings", {
      body: { brief: "Add.", workspace: { path }, settings },
    });
    await closed(id);
    for (const part of ["diff", "patch", "target"]) {
      await call(`GET /meetings/{id}/${part}`, { id });
    }
    await call(`POST /meetings/{id}/${fate}`, { id, body: { confirmed: true } });
  }
  repo.write({ "new.txt": "Changed.\n" });
  const { id } = await call("POST /meetings", {
    body: { playbook: "changes", workspace: { path } },
  });
  await closed(id);
  await call("GET /meetings/{id}/change", { id });
  await closed((await call("POST /meetings/{id}/fix", { id, body: {} })).id);
  const body = { finding: "f1", reason: "It is intended." };
  const dismissal = await call("POST /meetings/{id}/dismissals", { id, body });
  await call("GET /dismissals");
  await call("DELETE /dismissals/{id}", { id: dismissal.id });
  await call("GET /workspaces/recent");
}

async function theRest({ call }, provider) {
  const target = { launcher: "moot", level: "read-only", network: false };
  await call("PUT /security/limit", { body: { limit: 90 } });
  await call("POST /security/lab", { body: { configuration: "moot" } });
  await call("POST /security/agentsec/install");
  await call("POST /security/agentsec/run", { body: { ...target, confirmed: true } });
  await call("POST /security/measure");
  await call("GET /security");
  await call("POST /hermes/setup", { body: {} });
  await call("GET /hermes");
  await call("DELETE /hermes/setup");
  await call("PUT /lan", { body: { on: false } });
  await call("POST /lan/rotate");
  await call("GET /lan");
  await call("POST /keys", { body: { name: "editor" } });
  await call("GET /keys");
  await call("DELETE /keys/{name}", { name: "editor" });
  await call("DELETE /councils/{name}", { name: "Three" });
  const providers = [{ type: "openai", baseUrl: provider.baseUrl("openai"), key: "test-key" }];
  await call("POST /discovery/adopt", { body: { providers } });
  for (const path of ["session", "session/ticket"]) await call(`POST /${path}`);
  await call("GET /server");
  await call("POST /server/stop", { body: { confirmed: true } });
}

const NEEDS = { sandbox: sandboxLack() === null, hermes: hasTool("hermes") };

testWith(NEEDS, "every route answers as the API's description says", async () => {
  const opening = Promise.withResolvers();
  await using provider = startFakeProvider(async (request) => {
    const { step, seat, text, toolResults } = request;
    if (step === "opening") await opening.promise;
    if (step === "opening" && seat === "A" && text.includes("+Changed.")) {
      const finding = { title: "Vague", severity: "low", file: "new.txt", quote: "Changed." };
      return reply("So.", { findings: [finding] });
    }
    if (step === "juror" || step === "rebuttal") {
      return reply("So.", { position: seat === "C" ? "Wait" : "Merge", reasons: ["It is so."] });
    }
    return step === "draft" && text.includes("Your checkout") && !toolResults.length
      ? { toolCalls: [{ name: "write_file", input: { path: "new.txt", content: "New.\n" } }] }
      : agreeable(request);
  });
  await using python = await standIns({ python3: PYTHON });
  await using hermes = await realTools(undefined, ["hermes"]);
  await using moot = await inProcessMoot({ path: [python.path, ...hermes.path] });
  const api = await describedApi(moot);
  await connections(api, provider);
  await meetingsAndHistory(api, opening);
  await juries(api);
  await workspaces(api, makeRepo(join(moot.root, "shop"), { "notes.rtf": "{\\rtf1 Notes.}" }));
  await theRest(api, provider);
  assert.deepEqual([...api.uncalled].sort(), ELSEWHERE.toSorted());
});
