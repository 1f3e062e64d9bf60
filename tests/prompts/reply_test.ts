import assert from "node:assert/strict";
import * as fc from "fast-check";
import { readMove } from "../../src/prompts/meeting/moves.ts";
import { Move } from "../../src/rules/meeting/events.ts";

const block = (json) => `\`\`\`json\n${json}\n\`\`\``;
const APPROVE = '{"vote": "approve"}';
const voteIn = (text) => readMove("ballot", false, text).move?.vote;

Deno.test("a reply is read generously", () => {
  for (
    const text of [
      `Fine.\n${block('{"Vote": " APPROVE ", "extra": 1, "objections": [],}')}`,
      `<think>${block('{"vote": "object"}')}</think>Fine.\n${block(APPROVE)}`,
      `Hmm, let me see.\n</think>\nFine.\n${block(APPROVE)}`,
      `Fine.\r\n\`\`\`JSON\r\n${APPROVE}\r\n\`\`\`\r\n`,
      `Fine.\n\`\`\`\n{vote: 'approve', objections: "none"}\n\`\`\``,
      `Fine. \`\`\`json\n${APPROVE}\`\`\``,
      `Fine.\n${APPROVE}`,
      '{"text": "Has a ```json fence``` inside.", "vote": "approve"}',
      '{"vote": "approve", "scores": [\n{"1": 5}\n]}',
    ]
  ) assert.equal(voteIn(text), "approve", text);
});

Deno.test("a vote is never guessed", () => {
  for (
    const text of [
      "",
      "I approve.",
      `They wrote ${"\n" + block('{"vote": "object"}')}\nbut I say:\n${block(APPROVE)}\nThanks.`,
      block('{"vote": "approve | object | abstain"}'),
      block('{"vote": "yes"}'),
      block('{"vote": "approve", "reason": "one sentence"}'),
      block('{"vote": ["approve"]}'),
      '```json\n{"vote": "approve", "objections": [',
      '```json\n{"vote": "approve", "objections": [{}',
      `${block(APPROVE)}\nOn reflection:\n${block("[object")}`,
      `${block(APPROVE)}\nOn reflection:\n{"vote": "objec`,
      `<think>${block(APPROVE)}`,
      block('{"vote": "object", "vote": "approve"}'),
      block('{"vote": "object", "Vote": "approve"}'),
      block("{vote: 'object', vote: 'approve'}"),
      block("{'vote': 'object', 'vote': 'approve'}"),
      `<think>Hmm.</think>\n<think>${block(APPROVE)}</think>`,
      `An approval would be:\n${block(APPROVE)}\nBut mine is {"vote": "object"}`,
      `At first:\n${block(APPROVE)}\nOn reflection: \`\`\`json {"Vote": "object"} \`\`\``,
    ]
  ) assert.equal(voteIn(text), undefined, text);
});

Deno.test("an objection survives in any shape", () => {
  for (
    const shape of [
      '"It leaks."',
      '["It leaks."]',
      '{"claim": "It leaks."}',
      '[{"problem": "It leaks."}]',
    ]
  ) {
    const { move } = readMove(
      "ballot",
      false,
      block(`{"vote": "approve", "objections": ${shape}}`),
    );
    assert.deepEqual(move.objections, [{ claim: "It leaks.", condition: "" }]);
  }
});

Deno.test("a draft keeps its own code blocks and quoted tags", () => {
  const prose = `Set this:\n${
    block('{"port": 80}')
  }\nand strip any \`<think>\` or \`</think>\` tag.`;
  assert.equal(readMove("draft", false, `${prose}\n${block("{}")}`).prose, prose);
  assert.deepEqual(readMove("draft", false, prose).prose, prose);
  assert.match(readMove("draft", false, prose).problem, /last json block/);
});

Deno.test("a review's draft needs its findings, each with a known severity", () => {
  const read = (json) => readMove("draft", true, `A report.\n${block(json)}`);
  assert.deepEqual(read('{"findings": []}').move.findings, []);
  assert.match(read("{}").problem, /findings/);
  assert.match(read('{"findings": [{"title": "Bad", "severity": "blocker"}]}').problem, /severity/);
});

Deno.test("any reply gives a valid move or a problem, and never throws", async () => {
  const keys = [
    "stance",
    "vote",
    "answers",
    "concedes",
    "objections",
    "resolves",
    "evidence",
    "findings",
    "risk",
    "text",
  ];
  const value = fc.oneof(fc.jsonValue(), fc.constantFrom("agree", "approve"));
  const replies = fc.oneof(
    fc.string({ unit: "binary" }),
    fc.dictionary(fc.constantFrom(...keys), value).map((fields) =>
      `Prose.\n${block(JSON.stringify(fields))}`
    ),
  );
  await fc.assert(
    fc.property(
      fc.constantFrom("opening", "floor", "draft", "ballot"),
      fc.boolean(),
      replies,
      (step, review, text) => {
        const { move, problem } = readMove(step, review, text);
        assert.ok(problem || Move.parse(move));
      },
    ),
    { seed: 11, numRuns: 500 },
  );
});

Deno.test("an objection keeps its condition, and a second spelling of the list hides none", () => {
  const objection = { claim: "It leaks.", resolving_condition: "Close it." };
  const fields = { vote: "approve", objections: [], objection };
  assert.deepEqual(readMove("ballot", false, block(JSON.stringify(fields))).move.objections, [
    { claim: "It leaks.", condition: "Close it." },
  ]);
});

Deno.test("saying that there is no objection raises none", () => {
  const count = (shape) =>
    readMove("ballot", false, block(`{"vote": "approve", "objections": ${shape}}`))
      .move.objections.length;
  for (const shape of ['[{"claim": "None", "condition": "N/A"}]', '["No objections."]']) {
    assert.equal(count(shape), 0, shape);
  }
  assert.equal(count('[{"claim": "None", "condition": "Add a test."}]'), 1);
  assert.equal(count('["No objections, but it leaks."]'), 1);
});

Deno.test("an entry may be named with more than its id", () => {
  for (const entry of ["e3 (Member B)", "[E3]", "entry e3", 3]) {
    const json = JSON.stringify({ stance: "agree", answers: { entry, quote: "Some words" } });
    assert.equal(readMove("floor", false, block(json)).move.answers.entry, "e3");
  }
});

Deno.test("prose in the text field survives a line before the block", () => {
  const proseOf = (lead) =>
    readMove("draft", false, `${lead}\n${block('{"text": "Use SQLite."}')}`).prose;
  assert.equal(proseOf("Here it is:"), "Here it is:\n\nUse SQLite.");
  assert.equal(proseOf("Use SQLite."), "Use SQLite.");
});

Deno.test("a block too deep or too long to be meant is unreadable, and its text is kept", () => {
  const nested = (depth) => `${"[".repeat(depth)}"x"${"]".repeat(depth)}`;
  const lists = [nested(100), nested(3000), JSON.stringify(Array(300_000).fill("x"))];
  for (const list of lists) {
    const { problem, prose } = readMove(
      "opening",
      false,
      `Mine.\n${block(`{"criteria": ${list}}`)}`,
    );
    assert.ok(problem && prose.startsWith("Mine."));
  }
});

Deno.test("an opening that copies the template's fields keeps its prose and its own fields", () => {
  const fields = {
    assumptions: ["what you took for granted", "One user"],
    risk: "its main risk",
  };
  assert.deepEqual(readMove("opening", false, `SQLite.\n${block(JSON.stringify(fields))}`), {
    prose: "SQLite.",
    move: { step: "opening", assumptions: ["One user"], risk: "", criteria: [] },
  });
});
