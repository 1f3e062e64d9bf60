import assert from "node:assert/strict";
import { moveSchema } from "../../src/prompts/meeting/moves.ts";
import { estimateMeeting } from "../../src/rules/meeting/estimate.ts";
import { answerText } from "../../src/rules/meeting/verdict.ts";
import { reply } from "../support/fake_provider/mod.ts";
import { ballot, cited, fault, objectTo, scripted, Table, turn } from "../support/table.ts";

const POINT = "Whether one file is enough";
const DIVIDED = JSON.stringify({ divided: POINT });
const CLAIM = { claim: "It has no backup.", condition: "Add one." };

const table = (settings = {}) => new Table({ floor: "auto", ...settings });

/** The drafter finds a split until there has been a floor turn. */
const divided = (answers = {}, division = DIVIDED) => (question) =>
  question.step === "draft" && question.prompt.tail.includes('"divided"')
    ? division
    : scripted(answers)(question);

/** Each batch of calls, as "floor AB". */
const batches = ({ log }) =>
  log.map(({ event }) => event).filter(({ type }) => type === "called")
    .map(({ step, seats }) => `${step} ${seats.join("")}`);

const outcome = ({ verdict }) => [verdict.code, verdict.stopReason];

Deno.test("members who agree are not called to the floor, and the estimate says so", () => {
  for (const neutralDrafter of [false, true]) {
    const held = table({ neutralDrafter }).play();
    const openers = neutralDrafter ? "BC" : "ABC";
    assert.deepEqual(batches(held), [`opening ${openers}`, "draft A", "ballot BC"]);
    assert.deepEqual(outcome(held), ["approved", "consent"]);
    assert.equal(held.log.at(-1).event.stopReason, "consent");
    const { seats, settings, spent } = held.state;
    assert.equal(estimateMeeting(seats, settings, () => 0).typicalCalls, spent.calls);
  }
});

Deno.test("a split opens the floor however the drafter words it, and is no candidate", () => {
  for (
    const division of [
      DIVIDED,
      reply("", { divided: POINT }),
      reply("", { Divided: [POINT] }),
      `They differ: ${DIVIDED}`,
      reply("Use one file.", { resolves: [], divided: POINT }),
      `${DIVIDED}\n\n${reply("Still, use one file.", { resolves: [] })}`,
      JSON.stringify({ text: "", divided: POINT, resolves: [] }),
      `{divided: '${POINT}'}`,
    ]
  ) {
    const held = table().play(divided({}, division));
    assert.deepEqual(batches(held), [
      "opening ABC",
      "draft A",
      "floor ABC",
      "draft A",
      "ballot BC",
    ]);
    assert.deepEqual([...outcome(held), held.verdict.divided], ["approved", "consensus", POINT]);
    assert.deepEqual([held.state.candidate.version, held.state.revisionsUsed], [1, 0]);
    assert.ok(held.asked.find(({ step }) => step === "floor").text.includes(POINT));
  }
  for (
    const division of [
      '{"divided": true}',
      '{"divided": "Whether',
      reply("Use it.", { divided: "the point at issue" }),
    ]
  ) {
    assert.match(table().play(divided({}, division)).verdict.divided, /did not name/);
  }
});

Deno.test("an empty or negative `divided`, or one in the reasoning, is no split", () => {
  const drafts = [false, null, "", "no", "None", []].map((divided) =>
    reply("Use one file.", { resolves: [], divided })
  );
  for (const draft of [...drafts, `<think>${DIVIDED}</think>${reply("Use one file.", {})}`]) {
    assert.deepEqual(outcome(table().play(divided({}, draft))), ["approved", "consent"]);
  }
});

Deno.test("after the debate, or on another floor, the drafter must write", () => {
  for (const floor of ["auto", "rounds"]) {
    const held = table({ floor }).play(scripted({ "draft A": DIVIDED }));
    assert.equal(held.speakers("floor"), "ABC");
    assert.deepEqual([held.state.status, held.state.candidate], ["failed", null]);
  }
});

Deno.test("an objection to an undebated candidate opens the floor, and costs no revision", () => {
  const held = table({ revisions: 0 }).play(scripted({
    "ballot C 1": ballot("object", [CLAIM]),
    "floor C 2": turn("agree", { resolves: ["o1"] }),
  }));
  assert.deepEqual(batches(held).slice(2), [
    "ballot BC",
    "floor ABC",
    "floor C",
    "draft A",
    "ballot BC",
  ]);
  assert.deepEqual([...outcome(held), held.verdict.divided], [
    "approved",
    "consensus",
    CLAIM.claim,
  ]);
  assert.deepEqual([held.state.candidate.version, held.state.revisionsUsed], [2, 0]);
});

Deno.test("an objection that the debate does not meet reaches the verdict", () => {
  const held = table({ revisions: 0 }).play(scripted({ "ballot C": ballot("object", [CLAIM]) }));
  assert.deepEqual(outcome(held), ["objections", "budget"]);
  assert.ok(held.verdict.dissent.some(({ text }) => text === CLAIM.claim));
});

Deno.test("later cycles call those who disagree, failed or owe an answer", () => {
  const held = table({ seats: 5, cycles: 4 }).play(divided({
    "floor B 1": turn("disagree", { objections: [objectTo("e3", "C")] }),
    "floor E 1": fault(),
    "floor B 2": turn("disagree"),
    "floor B 3": turn("agree", { concedes: [cited("e1", "A")], resolves: ["o1"] }),
  }));
  assert.deepEqual(batches(held).slice(2, -2), ["floor ABCDE", "floor BCE", "floor B"]);
  assert.deepEqual([...outcome(held), held.verdict.votes.approve], ["approved", "consensus", 4]);
});

Deno.test("the owner's message calls everyone back, and a division does not answer it", () => {
  const script = divided({ "floor B 1": turn("disagree") });
  const held = table().play(script, ({ entries }) => entries.length === 3);
  held.append({ type: "owner-spoke", text: "Mind the cost." });
  held.play(script, ({ floor }) => floor.cycles === 1);
  assert.match(held.asked.at(-1).prompt.tail, /owner has spoken in e4/);
  held.append({ type: "owner-spoke", text: "And the time." }).play(script);
  assert.deepEqual(batches(held).slice(2, 4), ["floor ABC", "floor ABC"]);
});

Deno.test("an abstention or a missing ballot is no consent, until a resume mends it", () => {
  for (
    const answers of [{ "ballot C": ballot("abstain") }, { "ballot C": fault() }, {
      "opening C": fault(),
    }]
  ) {
    const held = table().play(scripted(answers));
    assert.deepEqual(outcome(held), ["incomplete", null]);
    assert.ok(held.verdict.labels.includes("There was no debate."));
    assert.deepEqual(outcome(held.resume().play()), ["approved", "consent"]);
  }
});

Deno.test("a voter that leaves its position without saying why gives no consent", () => {
  const going = reply("Fine.", { vote: "approve", holds: false });
  assert.deepEqual(outcome(table().play(scripted({ "ballot C": going }))), ["incomplete", null]);
});

Deno.test("a note is drafted for again, and another floor holds the debate", () => {
  const noted = table().play().resume({}, { note: "Mind the cost." }).play();
  assert.deepEqual(batches(noted).slice(3), ["draft A", "ballot BC"]);
  const debated = table().play().resume({ floor: "rounds" }).play();
  assert.deepEqual(batches(debated).slice(3), ["floor ABC", "draft A", "ballot BC"]);
  assert.deepEqual([...outcome(debated), debated.state.revisionsUsed], [
    "approved",
    "consensus",
    0,
  ]);
});

Deno.test("a debate that has begun goes on when the floor is changed to auto", () => {
  const held = table({ floor: "turns" }).play(undefined, ({ floor }) => floor.spoken.length === 1);
  held.append({ type: "halted", status: "paused", reason: "Paused." }).resume({ floor: "auto" })
    .play();
  assert.deepEqual(batches(held).slice(1, 3), ["floor A", "floor BC"]);
  assert.deepEqual(outcome(held), ["approved", "consensus"]);
});

Deno.test("a follow-up starts at the draft, and can be divided anew", () => {
  const followUp = { type: "reconvened", instruction: "And for ten writers?", changes: {} };
  const held = table().play(divided()).append(followUp).play();
  assert.deepEqual(batches(held).slice(5), ["draft A", "ballot BC"]);
  assert.deepEqual([...outcome(held), held.verdict.divided], ["approved", "consent", null]);
  held.append(followUp).play(divided());
  assert.deepEqual(batches(held).slice(7), ["draft A", "floor ABC", "draft A", "ballot BC"]);
});

Deno.test("a failed check is revised without a debate", () => {
  const held = table({ level: "workspace-write", checks: ["test"] });
  held.check = (version) => version === 1 ? 1 : 0;
  held.play();
  assert.deepEqual([...outcome(held), held.state.revisionsUsed], ["approved", "consent", 1]);
});

Deno.test("a voter that has left its position cannot drop the field when it is asked again", () => {
  const going = reply("Fine.", { vote: "approve", holds: false });
  const held = table().play(scripted({ "ballot C": [going, ballot("approve")] }));
  assert.deepEqual(outcome(held), ["incomplete", null]);
  assert.match(held.verdict.gaps[0], /^Name2 abstained. It went along with another position/);
  const onFloor = [turn("agree", { holds: false }), turn("agree")];
  const debated = table({ cycles: 1 }).play(divided({ "floor C": onFloor }));
  assert.equal(debated.verdict.stopReason, "budget");

  const { properties } = moveSchema("ballot", false, true);
  assert.ok(properties.holds && properties.concedes, "The second asking can say why");
  const conceding = reply("", { vote: "approve", holds: false, concedes: [cited("e1", "A")] });
  const moved = table().play(scripted({ "ballot C": [going, conceding] }));
  assert.deepEqual(outcome(moved), ["approved", "consent"]);
  assert.match(moved.verdict.labels.join(), /Name2 gave up its opening position/);
});

Deno.test("a split that a draft names after the floor is asked for in its words", () => {
  const drafts = [
    reply("Use one file.", { resolves: [], divided: POINT }),
    reply("We differ.", {}),
  ];
  const held = table().play(divided({ "draft A": drafts }));
  assert.equal(answerText(held.state), "We differ.");
  assert.match(held.asked.findLast(({ step }) => step === "draft").text, /state the split in it/);
});

Deno.test("an objection that stands from an earlier session is no consent", () => {
  const held = table()
    .play(divided({ "floor A": turn("disagree", { objections: [objectTo("e2", "B")] }) }))
    .append({ type: "reconvened", instruction: "And for ten writers?", changes: {} }).play();
  assert.deepEqual(outcome(held), ["unsettled", null]);
  assert.match(held.asked.findLast(({ step }) => step === "draft").text, /Meet each open/);
});

Deno.test("a consensus names the early `agree` that no approval bears out", () => {
  const labels = (vote) =>
    table({ revisions: 0 }).play(divided({
      "floor B 1": turn("disagree"),
      "floor B 2": turn("agree", { concedes: [cited("e1", "A")] }),
      "ballot C": ballot(vote),
    })).verdict.labels.filter((label) => label.includes("not called"));
  assert.deepEqual(labels("object"), [
    "Name2 agreed in cycle 1, and was not called to the floor again.",
  ]);
  assert.deepEqual(labels("approve"), []);
});

Deno.test("a council that was divided is not said never to have disagreed", () => {
  const opening = reply("One file.", { position: "Use one file" });
  const held = table().play((asked) => asked.step === "opening" ? opening : divided()(asked));
  assert.match(held.verdict.labels.join(), /No objection or concession was made on what divided/);
});

Deno.test("nine tenths of the shortest opening's prompt begin its member's next", () => {
  const { asked } = table().play();
  for (const { seat, prompt, text } of asked.slice(0, 3)) {
    const stable = text.slice(0, -prompt.tail.length);
    assert.ok(asked.findLast((each) => each.seat === seat).text.startsWith(stable));
    assert.ok(stable.length / text.length >= 0.9);
  }
});
