// What only a person at a terminal sees: live progress, and the prompt that hides a key.
import assert from "node:assert/strict";
import { agreeable, startFakeProvider } from "../support/fake_provider/mod.ts";
import { inProcessMoot, mootInvocation, testWith } from "../support/moot.ts";
import { seatMembers } from "../support/seats.ts";
import { COLUMNS, openTerminal, TERMINAL } from "../support/terminal.ts";

const test = (name, fn) => testWith(TERMINAL, name, fn);
const KEY = "sk-typed-0123456789abcdef";

test("live lines show who is speaking, and leave only the record behind", async () => {
  const released = Promise.withResolvers();
  await using provider = startFakeProvider(async (request) => {
    if (request.step === "opening" && request.seat === "B") await released.promise;
  });
  await using moot = await inProcessMoot();
  await seatMembers(moot, provider, { count: 2 });
  await using terminal = openTerminal(mootInvocation(["ask", "Why?", "--floor", "turns"]), moot);
  try {
    await terminal.shows(/^Ada · opening +done\nBo · opening +thinking…\nrunning · /m);
  } finally {
    released.resolve();
  }
  assert.equal(await terminal.exit, 0);

  const [{ id }] = await moot.json(["list"]);
  await using afterwards = openTerminal(mootInvocation(["watch", id]), moot);
  assert.equal(await afterwards.exit, 0);
  assert.equal(terminal.screen().replace(/^[^]*?(?=^e1 )/m, ""), afterwards.screen());
  assert.match(terminal.screen(), /^Approved$/m);
  assert.doesNotMatch(terminal.screen(), /thinking…|running · /);
  assert.ok(terminal.written().includes("\x1b["));
  const { stdout, stderr } = await moot.run(["watch", id]);
  assert.ok(!(stdout + stderr).includes("\x1b"));
});

test("streamed words keep to their line and cannot drive the terminal; Ctrl-C erases them", async () => {
  const text = `${"長い話です。".repeat(40)}\n\x1b[2J\x1b]0;title\x07 and the latest words`;
  await using provider = startFakeProvider(({ step }) =>
    step === "floor" ? { text, hang: true } : undefined
  );
  await using moot = await inProcessMoot();
  await seatMembers(moot, provider, { count: 2 });
  await using terminal = openTerminal(mootInvocation(["ask", "Why?", "--floor", "turns"]), moot);
  await terminal.shows(/^\w+ · floor +….*です。.*and the latest.*\nrunning · /m);
  const [line] = terminal.screen().match(/^\w+ · floor .*/m);
  const wide = line.match(/[長い話です。]/g).length;
  assert.ok(line.length + wide < COLUMNS, line);
  assert.ok(!terminal.written().includes("\x1b[2J") && !terminal.written().includes("\x1b]"));

  terminal.type("\x03");
  assert.equal(await terminal.exit, 130);
  assert.match(terminal.screen(), /It goes on without you/);
  assert.doesNotMatch(terminal.screen(), /· floor|running · /);
  assert.equal((await moot.json(["list"]))[0].status, "running");
});

test("a ballot's words are not shown while another is still to come", async () => {
  await using provider = startFakeProvider((request) => {
    if (request.step !== "ballot") return undefined;
    const text = `My private view, at some length and for nobody else.\n${agreeable(request)}`;
    return { text, hang: request.seat === "C" };
  });
  await using moot = await inProcessMoot();
  await seatMembers(moot, provider);
  await using terminal = openTerminal(mootInvocation(["ask", "Why?", "--cycles", "1"]), moot);
  await terminal.shows(/^Bo · ballot +done\nCy · ballot +thinking…$/m);
  assert.doesNotMatch(terminal.written(), /private view|nobody else/);
});

/** Adds a connection, and then shows whether the terminal echoes again. */
function addConnection(moot, provider) {
  const flags = ["--type", "openai", "--name", "typed", "--model", "gpt-5", "--key-stdin"];
  const address = ["--base-url", provider.baseUrl("openai")];
  const { command, args } = mootInvocation(["connections", "add", ...flags, ...address]);
  const script = '"$@"; status=$?; stty -a; exit $status';
  return openTerminal({ command: "sh", args: ["-c", script, "sh", command, ...args] }, moot);
}

const ECHOES = /(?<![-\w])icanon\b.*(?<![-\w])echo\b/s;

test("a key is typed unseen, can be corrected, and is the one that is sent", async () => {
  await using provider = startFakeProvider();
  await using moot = await inProcessMoot();
  await using terminal = addConnection(moot, provider);
  await terminal.shows(/^Key:/m);
  terminal.type(`${KEY.slice(0, 12)}xy\x7f\b${KEY.slice(12)}\r`);
  assert.equal(await terminal.exit, 0, terminal.screen());
  assert.doesNotMatch(terminal.written(), /sk-typed|0123456789/);
  assert.match(terminal.written(), ECHOES);
  await moot.json(["connections", "test", "typed"]);
  assert.equal(provider.requests.at(-1).headers.authorization, `Bearer ${KEY}`);
});

test("Ctrl-C or an empty line at the key prompt saves nothing, and echo returns", async () => {
  await using provider = startFakeProvider();
  await using moot = await inProcessMoot();
  for (
    const [keys, message] of [[`${KEY}\x03`, /Nothing was changed/], ["\r", /No key was given/]]
  ) {
    await using terminal = addConnection(moot, provider);
    await terminal.shows(/^Key:/m);
    terminal.type(keys);
    assert.equal(await terminal.exit, 1);
    assert.match(terminal.screen(), message);
    assert.doesNotMatch(terminal.written(), /sk-typed/);
    assert.match(terminal.written(), ECHOES);
  }
  assert.deepEqual(await moot.json(["connections"]), []);
});
