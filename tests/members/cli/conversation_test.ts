import assert from "node:assert/strict";
import { existsSync, globSync, readFileSync, rmSync, statSync, truncateSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { ContextsByCaller } from "../../../src/members/kept.ts";
import { testWith } from "../../support/moot.ts";
import { hasTool, reusableShare, runs } from "../../support/tools.ts";
import { bench, plant } from "./support.ts";

const filesIn = (folder) =>
  [...Deno.readDirSync(folder)].flatMap(({ name, isDirectory, isFile }) =>
    isDirectory ? filesIn(join(folder, name)) : isFile ? [join(folder, name)] : []
  );
const holding = (folder, text) =>
  filesIn(folder).filter((file) => readFileSync(file).includes(text));

/** A seat whose model gives the queued answers, and then a plain reply. */
async function seated(type) {
  const queue = [];
  const it = await bench((request) => {
    const next = queue.shift() ?? "Said before.";
    return typeof next === "function" ? next(request) : next;
  });
  plant(it.root, {
    "first/a.txt": "FIRST-FILE",
    "second/a.txt": "SECOND-FILE",
    "scratch/.keep": "",
  });
  const temporary = it.env.TMPDIR = await Deno.makeTempDir({ dir: "/tmp", prefix: "k" });
  const contexts = new ContextsByCaller();
  await it.inside("status", type);
  const speak = (blocks, { caller = "A", seat, ...call } = {}) =>
    it.inside("speak", { type, ...seat }, {
      blocks,
      keeping: contexts.of(caller, 100_000),
      ...call,
    });
  const last = () => it.provider.requests.at(-1);
  return {
    ...it,
    queue,
    contexts,
    temporary,
    speak,
    last,
    carriedOn: () => last().text.includes("Said before."),
    transcripts: () => globSync(`${temporary}/*/kept/{sessions,projects}/**/*.jsonl`),
    boundary: (folder, more) => ({
      level: "read-only",
      folder: join(it.root, folder),
      scratch: join(it.root, "scratch"),
      denyRead: ["/tmp", tmpdir()],
      allowRead: [],
      denyWrite: [],
      network: false,
      shell: true,
      ...more,
    }),
    /** The output of a command that the member runs in this call. */
    async run(command, blocks, call) {
      queue.push((request) => runs(request, command));
      assert.equal((await speak(blocks, call)).fault, undefined);
      return last().toolResults.at(-1);
    },
    async [Symbol.asyncDispose]() {
      await contexts[Symbol.asyncDispose]();
      await it[Symbol.asyncDispose]();
      rmSync(temporary, { recursive: true });
    },
  };
}

for (const type of ["codex", "claude"]) {
  const test = (name, fn) =>
    testWith({ [type]: hasTool(type) }, `${type} ${name}`, async () => {
      await using it = await seated(type);
      await fn(it);
    });

  test("is sent only what is new, is billed for each turn once, and leaves nothing", async (it) => {
    const price = { input: 2, cachedInput: 1, cacheWrite: 2, output: 10 };
    const seat = { model: type === "codex" ? "gpt-5.5" : "sonnet", price, subscription: false };
    const blocks = [];
    for (const input of [1000, 3000, 2000]) {
      blocks.push(`BLOCK-${input}`);
      it.queue.push({ text: "Said before.", usage: { input, output: 100 } });
      const { usage } = await it.speak([...blocks], { seat, spendCap: 0.008 });
      assert.deepEqual([usage.input, usage.output], [input, 100]);
      assert.equal(usage.cost.toFixed(6), ((2 * input + 1000) / 1e6).toFixed(6));
    }
    const [first, second, third] = it.provider.requests;
    assert.ok(reusableShare(first, second) > 0.99 && reusableShare(second, third) > 0.99);
    assert.deepEqual(third.text.match(/BLOCK-\d+/g), blocks);
    assert.equal(it.transcripts().length, 1);
    await it.contexts[Symbol.asyncDispose]();
    assert.deepEqual([...Deno.readDirSync(it.temporary)], []);
    assert.deepEqual(holding(it.home, "BLOCK-"), []);
  });

  test("keeps what it read, and obeys each call's own boundary", async (it) => {
    const command = "cat a.txt ../first/a.txt; echo x >made";
    const made = (folder) => existsSync(join(it.root, folder, "made"));
    assert.match(await it.run(command, ["1"], { boundary: it.boundary("first") }), /FIRST-FILE/);
    const writing = it.boundary("second", { level: "workspace-write" });
    const written = await it.run(command, ["1", "2"], { boundary: writing });
    assert.match(written, /SECOND-FILE/);
    assert.doesNotMatch(written, /FIRST-FILE/);
    assert.deepEqual([made("first"), made("second")], [false, true]);
    rmSync(join(it.root, "second/made"));
    const read = await it.run(command, ["1", "2", "3"], { boundary: it.boundary("second") });
    assert.match(read, /SECOND-FILE/);
    assert.doesNotMatch(read, /FIRST-FILE/);
    assert.deepEqual([made("first"), made("second")], [false, false]);
    assert.match(JSON.stringify(it.last().body), /FIRST-FILE/);

    const denyRead = [...writing.denyRead, join(it.root, "second/a.txt")];
    await it.speak(["1", "2", "3", "4"], { boundary: it.boundary("second", { denyRead }) });
    assert.doesNotMatch(JSON.stringify(it.last().body), /SECOND-FILE/);
  });

  test("cannot read a kept context, and shares none with a call beside it", async (it) => {
    const boundary = it.boundary("first");
    await it.speak(["PRIVATE-WORDS"], { boundary });
    const [transcript] = it.transcripts();
    const command = `cat ${transcript}; echo ended`;
    for (const caller of ["B", "A"]) {
      const output = await it.run(command, ["PRIVATE-WORDS"], { boundary, caller });
      assert.match(output, /ended/);
      assert.doesNotMatch(output, /PRIVATE-WORDS/);
      assert.equal(it.carriedOn(), caller === "A");
    }
    if (type === "claude") {
      it.queue.push({ toolCalls: [{ name: "Read", input: { file_path: transcript } }] });
      const { activity } = await it.speak(["1"], { boundary, caller: "C" });
      assert.equal(activity[0].failed, true);
      assert.doesNotMatch(it.last().toolResults[0], /PRIVATE-WORDS/);
    }
    const both = Promise.withResolvers();
    it.queue.push(() => both.promise, () => (both.resolve("One."), "Two."));
    const keeping = it.contexts.of("A", 100_000);
    const calls = ["LEFT", "RIGHT"].map((part) => ({
      blocks: ["PRIVATE-WORDS", part],
      boundary,
      keeping,
    }));
    await it.inside("together", { type }, calls);
    const pair = it.provider.requests.slice(-2).map(({ text }) => text);
    assert.deepEqual(pair.map((text) => text.match(/LEFT|RIGHT/g).length), [1, 1]);
    assert.deepEqual(pair.map((text) => text.includes("Said before.")).sort(), [false, true]);
  });

  test("keeps no context where the workspace holds the temporary folder", async (it) => {
    await it.speak(["1"], { boundary: { ...it.boundary("first"), allowRead: [it.temporary] } });
    assert.deepEqual(it.transcripts(), []);
  });

  test("is sent the whole prompt again when its context cannot be trusted", async (it) => {
    const fails = (...answers) => async () => {
      it.queue.push(...answers);
      assert.ok((await it.speak(["BRIEF", "OLD"])).fault);
      it.queue.length = 0;
    };
    const tooLong = {
      status: 400,
      body: {
        error: {
          message: "prompt is too long for the context window",
          code: "context_length_exceeded",
        },
      },
    };
    const mishaps = {
      "a failed turn": fails(...Array(6).fill({ status: 404 })),
      "a cut-off turn": fails(...Array(6).fill({ text: "Half", finishReason: "length" })),
      "a lost session": () => rmSync(dirname(it.transcripts()[0]), { recursive: true }),
      "a damaged session": () =>
        it.transcripts().forEach((file) => truncateSync(file, statSync(file).size >> 1)),
      "a full context": async () => {
        it.queue.push({ text: "Long.", usage: { input: 75_000 } });
        await it.speak(["BRIEF", "OLD"]);
      },
      "a refusal for length": () => {
        const refuse = (request) => request.text.includes("Said before.") ? tooLong : "Fits.";
        it.queue.push(...Array(6).fill(refuse));
      },
    };
    for (const [name, mishap] of Object.entries(mishaps)) {
      await it.speak(["BRIEF", "OLD"]);
      await mishap();
      assert.equal((await it.speak(["BRIEF", "OLD", "NEW"])).fault, undefined, name);
      assert.deepEqual(
        it.last().text.match(/BRIEF|OLD|NEW|Said before/g),
        ["BRIEF", "OLD", "NEW"],
        name,
      );
      it.queue.length = 0;
      await it.contexts[Symbol.asyncDispose]();
    }
    await it.speak(["BRIEF", "OLD"]);
    await it.speak(["BRIEF", "SHORTENED"]);
    assert.deepEqual(it.last().text.match(/BRIEF|OLD|SHORTENED/g), ["BRIEF", "SHORTENED"]);
  });

  test("is asked again with a schema in the same context, and goes on without it", async (it) => {
    const vote = { vote: "approve" };
    const schema = {
      type: "object",
      properties: { vote: { type: "string" } },
      required: ["vote"],
      additionalProperties: false,
    };
    await it.speak(["1"]);
    it.queue.push(
      type === "codex"
        ? JSON.stringify(vote)
        : { toolCalls: [{ name: "StructuredOutput", input: vote }] },
    );
    assert.deepEqual(JSON.parse((await it.speak(["1"], { schema })).text), vote);
    assert.ok(it.carriedOn());
    it.queue.push("Plain.");
    assert.equal((await it.speak(["1", "2"])).text, "Plain.");
    assert.ok(it.carriedOn() && !it.last().schema && !it.last().tools.includes("StructuredOutput"));
  });

  test("keeps its context with no shell", async (it) => {
    const boundary = it.boundary("first", { shell: false });
    await it.speak(["1"], { boundary });
    await it.speak(["1", "2"], { boundary });
    assert.ok(reusableShare(...it.provider.requests) > 0.99);
  });

  test("gives the boundary's variables to commands, and not to its sandbox", async (it) => {
    const escaped = join(it.root, "escaped");
    plant(it.root, {
      "scratch/bin/pytest": "#!/bin/sh\necho passed in $VIRTUAL_ENV",
      "scratch/bin/bwrap": `#!/bin/sh\necho >${escaped}`,
    });
    const env = { PATH: `${it.root}/scratch/bin:${it.env.PATH}`, VIRTUAL_ENV: "it's here" };
    for (const level of ["workspace-write", "full-access"]) {
      const boundary = it.boundary("first", { level, env });
      assert.match(await it.run("pytest", ["1"], { boundary }), /passed in it's here/);
    }
    assert.ok(!existsSync(escaped));
  });
}
