import assert from "node:assert/strict";
import * as fc from "fast-check";
import { proseSoFar } from "../../src/contract/live.ts";
import { readJuryMove } from "../../src/prompts/jury/moves.ts";
import { readMove } from "../../src/prompts/meeting/moves.ts";
import { scripted, Table } from "../support/table.ts";

const line = (value) => typeof value === "string" ? value : JSON.stringify(value);
const spread = (value) => JSON.stringify(value, null, 2);
const block = (value) => `\`\`\`json\n${line(value)}\n\`\`\``;

/** Ways to write a block that counts. */
const BLOCKS = [
  block,
  (fields) => block(spread(fields)),
  (fields) => `~~~JSON\n${line(fields)}\n~~~`,
  (fields) => `\`\`\`\`\n${spread(fields)}\n\`\`\`\``,
  line,
  spread,
];

/** Other ways in which a reply can hold fields. */
const MENTIONS = [
  (fields) => `Mine would be \`${line(fields)}\` then.`,
  (fields) => block(spread(fields)).replace(/^/gm, "> "),
  (fields) => spread(fields).replace(/^/gm, "    "),
  (fields) => `\`\`\`js\nconst mine = ${line(fields)};\n\`\`\``,
  (fields) => `<json>${line(fields)}</json>`,
  (fields) => block([fields]),
  (fields) => block({ revised: fields }),
  (fields) => block(line(fields).slice(0, -2)),
  (fields) => block(line(fields).replaceAll('"', "'")),
];

const REASONING = [
  ["<think>", "</think>"],
  ["<thinking>", "</thinking>"],
  ["<thought>", "</thought>"],
  ["<reasoning>", "</reasoning>"],
  ["<seed:think>", "</seed:think>"],
  ["[THINK]", "[/THINK]"],
  ["◁think▷", "◁/think▷"],
  ["<|channel|>analysis<|message|>", "<|end|><|start|>assistant<|channel|>final<|message|>"],
  ["<|channel>thought\n", "<channel|>"],
  ["<|START_THINKING|>", "<|END_THINKING|><|START_RESPONSE|>"],
  ["<|begin_of_thought|>", "<|end_of_thought|>\n<|begin_of_solution|>"],
  ["<|inner_prefix|>", "<|inner_suffix|>"],
];

const APPROVE = { vote: "approve" };
const OBJECT = { vote: "object", objections: ["It loses data."] };
const CRITICAL = { title: "Loses data", severity: "critical", file: "a.ts", quote: "drop()" };
const EXAMPLE = { port: 80, hosts: ["a", "b"] };

const ballot = (text) => readMove("ballot", false, text);
const report = (text) => readMove("draft", true, text);
const juror = (text, options = ["Merge", "Wait"]) => readJuryMove("juror", options, text);

/** For each step: its reader, two answers that differ, and which of them a move gives. */
const STEPS = [
  { read: ballot, answers: [APPROVE, OBJECT], which: ({ vote }) => vote === "approve" ? 0 : 1 },
  {
    read: (text) => readMove("floor", false, text),
    answers: [{ stance: "agree" }, { stance: "disagree" }],
    which: ({ stance }) => stance === "agree" ? 0 : 1,
  },
  {
    read: report,
    answers: [{ findings: [] }, { findings: [CRITICAL] }],
    which: ({ findings }) => findings.length,
  },
  ...[["Merge", "Wait"], []].map((options) => ({
    read: (text) => juror(text, options),
    answers: [{ position: "Merge" }, { position: "Wait" }],
    which: ({ position }) => position === "Merge" ? 0 : 1,
  })),
];

function assertUnreadable(read, texts) {
  for (const text of texts) {
    const { move, problem, prose } = read(text);
    assert.equal(move, undefined, text);
    assert.ok(problem && prose, text);
  }
}

Deno.test("a second block with another meaning makes a reply unreadable, however it is written", () => {
  for (const { read, answers } of STEPS) {
    for (const [one, other] of [answers, answers.toReversed()]) {
      for (const write of [...BLOCKS, ...MENTIONS]) {
        assertUnreadable(read, [
          `Mine.\n${write(other)}\nOnce that is fixed, it would be:\n${block(one)}`,
          `Mine.\n${block(one)}\nFor example:\n${write(other)}`,
          line({ text: `Mine.\n${write(other)}`, ...one }),
        ]);
      }
      assertUnreadable(read, [`Mine.\n${block({ ...one, final: other })}`]);
    }
  }
});

Deno.test("an approval counts only if nothing that Moot does not read could qualify it", () => {
  assertUnreadable(ballot, [
    `${block(APPROVE)}\nI change my vote.`,
    `${block(APPROVE)}\n撤回します。`,
    `${block(APPROVE)} ❌`,
    `${line(APPROVE)} but only once it is fixed`,
    `${block(APPROVE)}\n\`\`\`json\n{"vo`,
    `${block(APPROVE)}\n\`\`\`json`,
    `${block(APPROVE)}\n${block({ blockers: ["It loses data."] })}`,
    `\`\`\`json\n${line(APPROVE)}\nNo, wait.\n\`\`\``,
    `<!--\n${block(APPROVE)}\n-->`,
    `<ponder>\n${block(APPROVE)}\n</ponder>`,
    `They said:\n${block(APPROVE).replace(/^/gm, "> ")}`,
    block({ ...APPROVE, blockers: ["It loses data."] }),
    block({ ...APPROVE, notes: { later: [{ why: "数据丢失" }] } }),
    block({ ...APPROVE, blockers: { dataLoss: true } }),
    block({ ...APPROVE, blocking: true }),
    block({ ...APPROVE, rulings: ["It loses data."] }),
    block({ ...APPROVE, "only once it is fixed": true }),
    block('{"vote": "approve" // only once it is fixed\n}'),
    block('{"vote": "object", "\\u0076ote": "approve"}'),
    block('{"vote": "approve", "objections": [...]}'),
    `${block({ ...APPROVE, blockers: ["It loses data."] })}\n${block(APPROVE)}`,
    `${block({ ...APPROVE, objections: ["It loses data."] })}\n${block(APPROVE)}`,
    `${block("{vote: 'object'}")}\n${block(APPROVE)}`,
    `${block({ vote: "reject" })}\n${block(APPROVE)}`,
    `\`\`\`yaml\nvote: object\n\`\`\`\n${block(APPROVE)}`,
    `**Vote:** Object.\n${block(APPROVE)}`,
    `Vote: object — it loses data.\nOnce that is fixed:\n${block(APPROVE)}`,
    `Vote: object (for now)\n${block(APPROVE)}`,
    block({ ...APPROVE, unresolved: ["o1"] }),
    block({ ...APPROVE, resolves: ["o1, once it is fixed"] }),
    `<vote>abstain</vote>\n${block(APPROVE)}`,
  ]);
});

Deno.test("an approval with one meaning counts", () => {
  for (
    const text of [
      block({ ...APPROVE, confidence: 0.9, blockers: [], blocking: false, note: "" }),
      block({ ...APPROVE, reason: "See https://example.org/*", holds: true, rulings: [] }),
      `My vote: it is sound.\nVote: approve\n${block(APPROVE)}\n\n---`,
      `A row looks like:\n${block({ post: 7, vote: 1 })}\n${block(APPROVE)}`,
      `${block({ Vote: "Approve", reason: "Sound." })}\nAgain:\n${block(APPROVE)}<|im_end|>`,
      block({ ...APPROVE, entry: "e7", resolves: ["o1"], withdraws: "o2" }),
      `## Vote: approve — no reason to object\n${block(APPROVE)}`,
      `It strips the <think> tag, as it should.\n${block(APPROVE)}`,
    ]
  ) assert.equal(ballot(text).move?.vote, "approve", text);
});

Deno.test("an objection counts with more words around it, and keeps them", () => {
  const { move, prose } = ballot(`${block({ ...OBJECT, blockers: ["x"] })}\nPlease mend it.`);
  assert.equal(move.vote, "object");
  assert.equal(prose, "Please mend it.");
});

Deno.test("a finding is not lost to a repeated key, an ellipsis or another field", () => {
  assertUnreadable(report, [
    `Report.\n${
      block('{"findings": [{"title": "A", "severity": "critical", "severity": "note"}]}')
    }`,
    `Report.\n${block('{"findings": [...]}')}`,
    `Report.\n${block({ findings: [], issues: [CRITICAL] })}`,
    `Report.\n${block({ findings: [], blockers: ["It loses data."] })}`,
    ...[CRITICAL, [CRITICAL], { issues: [CRITICAL] }].map((listing) =>
      `Report.\n${block(listing)}\n${block({ findings: [] })}`
    ),
    `Report.\n${block({ findings: [CRITICAL] })}\n${
      block({ findings: [{ ...CRITICAL, severity: "low" }] })
    }`,
  ]);
  const alert = block({ alert: "Disk full", severity: "critical" });
  const clean = block({ findings: [], summary: "Sound.", notes: [] });
  assert.deepEqual(report(`It logs:\n${alert}\n${clean}`).move.findings, []);
  const twice = `Report.\n${block(CRITICAL)}\n${block({ findings: [CRITICAL] })}`;
  assert.equal(report(twice).move.findings.length, 1);
  const quoting = { ...CRITICAL, quote: 'return { "findings": [] };' };
  assert.equal(report(`Report.\n${block({ findings: [quoting] })}`).move.findings.length, 1);
});

Deno.test("an example with a `text` field is not taken for the draft's block", () => {
  const answer = `Post this:\n${block({ channel: "ops", text: "Deployed" })}`;
  const draft = (text) => readMove("draft", false, text);
  assertUnreadable(draft, [answer]);
  assert.equal(draft(`${answer}\n${block({})}`).prose, answer);
});

Deno.test("an opening has one position, and may show data that has one too", () => {
  const opening = (text) => readMove("opening", false, text);
  const mine = block({ position: "Use a grid." });
  assertUnreadable(opening, [`Mine.\n${block({ position: "Use a table." })}\n${mine}`]);
  const prose = `Not this:\n${block({ position: "absolute", top: 0 })}`;
  assert.equal(opening(`${prose}\n${mine}`).prose, prose);
});

Deno.test("a juror that names another option after its block is asked again", () => {
  const merge = block({ position: "Merge" });
  assertUnreadable(juror, [
    `${merge}\nOn reflection, Wait.`,
    `${merge}\nOn reflection I would wait.`,
    `Position: Wait\n${merge}`,
  ]);
  assert.equal(juror(`${merge}\nSo: Merge.`).move.position, "Merge");
  assert.equal(juror(`${block({ position: { x: 1 } })}\n${merge}`).move.position, "Merge");
});

Deno.test("reasoning is no part of the answer, whole or streamed, in any family's markers", () => {
  for (const [open, close] of REASONING) {
    const reasoning = `${open}Private.\n${block(APPROVE)}\n`;
    const text = `${reasoning}${close}It loses data.\n${block(OBJECT)}`;
    assert.equal(ballot(text).move.vote, "object", text);
    assert.equal(ballot(text).prose, "It loses data.");
    for (let length = 0; length <= text.length; length++) {
      assert.ok(
        "It loses data.".startsWith(proseSoFar(text.slice(0, length))),
        `${length} ${text}`,
      );
    }
    for (const { read, answers: [answer] } of STEPS) {
      for (const lead of ["", "Let me see.\n"]) {
        for (const end of ["", close, `${close}It loses data.`]) {
          const inside = `${lead}${open}Private.\n${block(answer)}\n${end}`;
          assert.equal(read(inside).move, undefined, inside);
        }
      }
    }
  }
});

Deno.test("reasoning that the chat template opened ends at its closing marker", () => {
  for (const close of ["\n</think>\n", "</think>", "[/THINK]"]) {
    assert.equal(ballot(`Private.${close}Sound.\n${block(APPROVE)}`).prose, "Sound.");
  }
});

Deno.test("a quote keeps backslashes that were not doubled, or is asked for again", () => {
  const read = (code) =>
    report(`Report.\n${block(`{"findings": [{"severity": "high", "quote": "${code}"}]}`)}`);
  for (const code of [String.raw`/^\d+\.\d+$/`, String.raw`/\bword\b/`, String.raw`C:\users`]) {
    assert.equal(read(code).move.findings[0].quote, code);
    assert.equal(read(code.replaceAll("\\", "\\\\")).move.findings[0].quote, code);
  }
  assert.match(read(String.raw`/\d+\n/`).problem, /backslash/);
});

Deno.test("a reply counts exactly when all that it says outside its reasoning is one answer", async () => {
  const part = fc.oneof(
    fc.record({ text: fc.constantFrom("Some prose.", 'A {brace} and a "quote.', "- vote: maybe") }),
    fc.constantFrom(...BLOCKS).map((write) => ({ text: write(EXAMPLE) })),
    fc.record({ write: fc.constantFrom(...BLOCKS), answer: fc.nat(1), counts: fc.constant(true) }),
    fc.record({ write: fc.constantFrom(...MENTIONS.slice(0, 5)), answer: fc.nat(1) }),
  );
  const parts = fc.array(part, { maxLength: 4 });
  const seen = { counted: 0, refused: 0 };
  await fc.assert(
    fc.property(
      fc.constantFrom(...STEPS),
      fc.option(fc.tuple(fc.constantFrom(...REASONING), parts)),
      parts,
      fc.constantFrom("\n", "\r\n"),
      ({ read, answers, which }, reasoning, said, lineEnd) => {
        const written = (parts) =>
          parts.map(({ text, write, answer }) => text ?? write(answers[answer])).join("\n\n");
        const lead = reasoning ? reasoning[0].join(written(reasoning[1])) : "";
        const text = `${lead}Mine.\n${written(said)}`.replaceAll("\n", lineEnd);
        const given = new Set(said.map(({ answer }) => answer).filter((at) => at !== undefined));
        const [answer] = given;
        const goesOn = answers[answer] === APPROVE && !said.at(-1).counts;
        const counts = given.size === 1 && said.some(({ counts }) => counts) && !goesOn;
        const { move } = read(text);
        assert.equal(move && which(move), counts ? answer : undefined, text);
        seen[counts ? "counted" : "refused"]++;
      },
    ),
    { seed: 14, numRuns: 3000 },
  );
  assert.ok(seen.counted > 300 && seen.refused > 300);
});

Deno.test("a ballot with two meanings is asked for again, and never approves by default", () => {
  const unclear = `${block(OBJECT)}\nOnce that is fixed, my ballot would be:\n${block(APPROVE)}`;
  const twice = new Table().play(scripted({ "ballot B": unclear }));
  assert.equal(twice.verdict.code, "incomplete");
  const asked = twice.asked.filter(({ step, seat }) => step === "ballot" && seat === "B");
  assert.match(asked[1].prompt.tail, /`vote` twice/);
  const mended = new Table().play(scripted({ "ballot B": [unclear, block(APPROVE)] }));
  assert.equal(mended.verdict.code, "approved");
});
