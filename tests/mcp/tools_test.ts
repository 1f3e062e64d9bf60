import assert from "node:assert/strict";
import { runningServer } from "../../src/host/server_file.ts";
import { PLAYBOOKS } from "../../src/workspace/playbooks.ts";
import { agreeable, argument, reply } from "../support/fake_provider/mod.ts";
import { mootInvocation, scratchMoot, until } from "../support/moot.ts";
import { BUG, finding, FINDINGS, reporting, reviewing } from "../workspace/reviewing.ts";
import { agentOf } from "./support.ts";

const brief = "SQLite or Postgres for a side project?";

Deno.test("all tools fit in under 8 KB, and none of them grants anything", async () => {
  await using council = await reviewing();
  await using agent = await agentOf(council.moot, council.repo.path);
  const { tools } = await agent.client.listTools();
  assert.deepEqual(tools.map(({ name }) => name), [
    "ask",
    "review",
    "jury",
    "result",
    "recall",
    "follow_up",
    "stop",
    "councils",
  ]);
  const definitions = JSON.stringify(tools) + agent.client.getInstructions();
  assert.ok(definitions.length < 8000, `${definitions.length} bytes`);
  for (const { name } of PLAYBOOKS) assert.ok(definitions.includes(name), name);

  const grants = [
    { level: "workspace-write" },
    { acknowledge: true },
    { acknowledgeFullAccess: true },
    { include: [".env"] },
    { settings: { level: "full-access" } },
  ];
  for (const grant of grants) {
    assert.match((await agent.call("review", grant)).error, /for the owner to grant/);
    assert.match((await agent.call("ask", { brief, ...grant })).error, /for the owner to grant/);
  }
  const misspelt = (await agent.call("review", { failOn: "low" })).error;
  assert.match(misspelt, /has no argument failOn\. It takes path, .*fail_on/);
  assert.doesNotMatch(misspelt, /owner/);
  const both = await agent.call("review", { staged: true, pr: 7 });
  assert.match(both.error, /^`staged` and `pr` each name a change/);
  assert.match((await agent.call("ask", { brief: " " })).error, /The brief is empty/);
  assert.match((await agent.call("ask", { brief, members: ["Ada", "Zed"] })).error, /Zed/);
  assert.match((await agent.call("review", { playbook: "x", intent: "y" })).error, /Choose from/);
  assert.match((await agent.call("result", { id: "../settings" })).error, /no meeting/i);
  council.repo.commit({});
  assert.match((await agent.call("review")).error, /base/);
  assert.equal(council.provider.requests.length, 0);
});

Deno.test("an agent reviews a target, follows it up, stops it and lists the councils", async () => {
  let hangs = false;
  await using council = await reviewing(() => hangs ? { hang: true } : undefined);
  const { moot, repo, provider } = council;
  await using agent = await agentOf(moot, repo.path);
  repo.commit({ "tax.js": "const tax = 1;\n" });
  const unused = { base: "", staged: false, range: "", pr: "" };
  const { id, exit } = await agent.call("review", { ...unused, commit: "HEAD", files: ["tax.js"] });
  const [{ text }] = provider.requests;
  assert.deepEqual([exit, text.includes("+const tax"), text.includes(BUG)], [0, true, false]);
  const again = await agent.call("follow_up", { id, instruction: "And the rounding?" });
  assert.deepEqual([again.exit, again.question], [0, "And the rounding?"]);

  const granted = await council.review("--commit", "HEAD", "--include", "tax.js");
  const refused = await agent.call("follow_up", { id: granted.id, instruction: "Print it." });
  assert.match(refused.error, /see secret files.*Tell the owner/);

  hangs = true;
  await agent.call("follow_up", { id, instruction: "And the currency?", wait: 0 });
  assert.equal((await agent.call("stop", { id })).status, "cancelled");
  assert.equal((await agent.call("result", { id })).exit, 4);

  await moot.json(["councils", "save", "Pair", "--members", "Ada,Bo"]);
  const { councils } = await agent.call("councils");
  assert.deepEqual(councils.map(({ name, members }) => [name, members]), [["Pair", ["Ada", "Bo"]]]);
});

Deno.test("long work returns an id, then progress, then a verdict that can be recalled", async () => {
  const gate = Promise.withResolvers();
  await using council = await reviewing(async (request) => {
    await gate.promise;
    return argument(request);
  });
  await using agent = await agentOf(council.moot);
  const { id, ...started } = await agent.call("ask", { brief, wait: 0 });
  assert.deepEqual([started.verdict, started.exit], [null, undefined]);
  const progressNow = async () => (await agent.call("result", { id, wait: 0.2 })).progress;
  await until(async () => /waiting for Ada, Bo/.test(await progressNow()), "both to be asked");

  const impatient = agent.call("result", { id }, { timeout: 200 });
  await assert.rejects(impatient, /timed out/i);

  const progress = [];
  const onprogress = (each) => gate.resolve(progress.push(each.progress));
  const result = await agent.call("result", { id }, { onprogress });
  assert.deepEqual([result.verdict, result.exit, result.cut], ["approved", 0, undefined]);
  assert.match(result.answer, /Test a restore/);
  assert.match(result.caveats.join(), /Agreement among models only/);
  assert.ok(progress.length > 1 && progress.every((each, at) => !at || each > progress[at - 1]));

  const { found } = await agent.call("recall", { words: "sqlite" });
  assert.deepEqual(found.map((each) => [each.id, each.standing]), [[id, "Approved"]]);
  assert.deepEqual((await agent.call("recall", { words: "kubernetes" })).found, []);
});

Deno.test("a review keeps each finding's mark, and a severe one is never exit 0", async () => {
  await using council = await reviewing(reporting(FINDINGS));
  await using agent = await agentOf(council.moot, council.repo.path);
  const result = await agent.call("review", { cycles: 1, intent: "Discounts are now in dollars." });
  assert.deepEqual([result.verdict, result.exit], ["findings", 2]);
  assert.deepEqual(
    result.findings.map(({ severity, evidence, line }) => [severity, evidence, line]),
    [
      ["high", "verified", 4],
      ["medium", "not-found", 2],
      ["low", "moved", 3],
    ],
  );
  assert.deepEqual(result.not_examined, ["The tax rules"]);
  const [{ text }] = council.provider.requests;
  assert.ok(text.includes("Discounts are now in dollars.") && text.includes(`+  ${BUG}`));
  assert.equal((await agent.call("review", { cycles: 1, playbook: "security" })).exit, 2);
});

Deno.test("a huge result is cut and says so, keeps its dissent, and can be read whole", async () => {
  const notes = Array.from({ length: 90 }, (_, n) => finding(`注 ${n}`.repeat(20), "note", 4, BUG));
  const findings = [...notes, finding("The worst", "critical", 4, BUG)];
  const objections = [{ claim: "It is wrong. ".repeat(300), condition: "Show a test." }];
  await using council = await reviewing(({ step }) => {
    if (step === "draft") return reply(`${"A long report. ".repeat(700)}The end.`, { findings });
    if (step === "ballot") return reply("No.", { vote: "object", reason: "No.", objections });
  });
  await using agent = await agentOf(council.moot, council.repo.path);
  const result = await agent.call("review", { cycles: 1, playbook: "bugs" });
  assert.ok(new Blob([JSON.stringify(result)]).size <= 20_000);
  assert.deepEqual([result.verdict, result.findings[0].title], ["objections", "The worst"]);
  assert.match(result.cut, /findings shows \d+ of 91/);
  assert.match(result.dissent[0], /^Bo objects.*characters cut.*Show a test\.”$/s);

  let whole = "";
  for (let page = 1, pages = 1; page <= pages; page++) {
    const part = await agent.call("result", { id: result.id, page });
    [whole, pages] = [whole + part.text, part.pages];
  }
  assert.equal(whole.trim(), (await council.moot.run(["export", result.id])).stdout.trim());
});

Deno.test("a jury's tie has no position, and its winner comes with the count", async () => {
  let split = true;
  await using council = await reviewing((request) =>
    split && request.seat === "B" && /juror|rebuttal/.test(request.step)
      ? reply("More writers.", { position: "Postgres", reasons: ["Growth"], rebuttal: "I hold." })
      : agreeable(request)
  );
  await using agent = await agentOf(council.moot);
  const input = { question: brief, options: ["SQLite", "Postgres"], council: "", members: [] };
  const tie = await agent.call("jury", input);
  assert.deepEqual([tie.verdict, tie.exit, tie.position], ["tie", 5, null]);
  split = false;
  const won = await agent.call("jury", input);
  assert.deepEqual([won.verdict, won.exit, won.position], ["decided", 0, "SQLite"]);
  assert.match(won.caveats.join(), /not a chance of being right/);
  assert.match(won.next, /not that it is a yes/);
  const unexpected = await agent.call("jury", { ...input, expect: "postgres" });
  assert.deepEqual([unexpected.verdict, unexpected.exit], ["decided", 2]);
  assert.match((await agent.call("jury", { ...input, expect: "Mongo" })).error, /not one of the/);
});

Deno.test("a session outlives its server, and an unvoted draft is no answer", async () => {
  const hangsOnBallots = ({ step }) => step === "ballot" ? { hang: true } : undefined;
  await using council = await reviewing(hangsOnBallots, { makeMoot: scratchMoot });
  const { moot, provider } = council;
  await using agent = await agentOf(moot);
  const { id } = await agent.call("ask", { brief, cycles: 1, wait: 0 });
  await until(() => provider.requests.some(({ step }) => step === "ballot"));
  const heard = Promise.withResolvers();
  const waiting = agent.call("result", { id }, { onprogress: heard.resolve });
  await heard.promise;
  Deno.kill((await moot.server()).pid, "SIGKILL");
  assert.ok((await waiting).error.includes(`Call result with id ${id}`));
  await until(() => !runningServer(moot.dataDir), "the server to die");

  const after = await agent.call("result", { id });
  assert.deepEqual([after.status, after.verdict, after.exit], ["interrupted", "incomplete", 4]);
  assert.deepEqual([after.answer, typeof after.draft], [undefined, "string"]);
  await moot.json(["server", "restart", "--yes"]);
  assert.equal((await agent.call("result", { id })).exit, 4);
});

Deno.test("standard output is all protocol, and closing standard input ends the session", async () => {
  await using moot = await scratchMoot();
  const { command, args } = mootInvocation(["mcp"]);
  const options = { args, env: moot.env, clearEnv: true, stdin: "piped", stdout: "piped" };
  const child = new Deno.Command(command, options).spawn();
  const clientInfo = { name: "test", version: "1" };
  const requests = [
    ["initialize", { protocolVersion: "2025-06-18", capabilities: {}, clientInfo }],
    ["tools/call", { name: "recall", arguments: { words: "auth" } }],
  ].map(([method, params], id) => JSON.stringify({ jsonrpc: "2.0", id, method, params }));
  const input = child.stdin.getWriter();
  await input.write(new TextEncoder().encode(`not json\n${requests.join("\n")}\n`));
  let output = "";
  for await (const text of child.stdout.pipeThrough(new TextDecoderStream())) {
    output += text;
    if (output.endsWith('"id":1}\n')) await input.close();
  }
  assert.deepEqual(output.trim().split("\n").map((line) => JSON.parse(line).id), [0, 1]);
  assert.equal((await child.status).code, 0);
});
