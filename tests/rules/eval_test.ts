import assert from "node:assert/strict";
import { readQuestions } from "../../src/engine/eval/question_file.ts";
import { compareWithBest } from "../../src/rules/eval/comparison.ts";
import { intervalOf, pairedP } from "../../src/rules/eval/statistics.ts";
import { propose } from "../../src/rules/jury/proposals.ts";

const WANTED = [{
  question: "Which, then?",
  options: ["1.10", "1.2"],
  answer: "1.10",
  topic: "law",
}];

Deno.test("a question file is read alike however it was saved", () => {
  for (
    const file of [
      '{"question":"Which, then?","options":[1.10,1.2],"answer":1.10,"topic":"Law"}\r\n\r\n',
      '[{"Question":"Which, then?","options":{"A":"1.10","B":"1.2"},"answer":"a","topic":"law"}]',
      '```csv\nquestion,options,answer,topic\n"Which,\u00a0then?\0",1.10|1.2,A.,Law.\n```',
      'question,options,answer,topic\n"Which, then?",1.10|1.2,(A),law',
      'question, options, answer, topic\n"Which, then?", "1.10|1.2", 1.1, law',
      "\ufeffMy quiz;;\r\n\r\nTopic;Question;A;B;Answer\r\nlaw;Which, then?;1.10;1.2;A\r\n;;;;\r\n",
      "question\toptions\tanswer\ttopic\rWhich, then?\t['1.10', '1.2']\t1.10\tlaw",
    ]
  ) assert.deepEqual(readQuestions(file), WANTED, file);
});

Deno.test("an option's text wins over a letter", () => {
  assert.equal(readQuestions("question,options,answer\nBlood type?,B|A,A")[0].answer, "A");
});

Deno.test("each bad row is named by its line", () => {
  const file = 'question,options,answer\n"Two\nlines",x|y,x\nNo answer,x|y,\nOther,x|y,C\na,b,c,d';
  assert.throws(
    () => readQuestions(file),
    /Line 4: it has no answer.*Line 5: .*“C”.*Line 6: .*cells/,
  );
  assert.throws(() => readQuestions('{"question":"a","answer":"b"}\n{"que'), /Line 2: .*JSON/);
  assert.throws(() => readQuestions("\n"), /no questions/);
});

Deno.test("the interval and the paired test give the textbook values", () => {
  const credits = (right, wrong) => [...Array(right).fill(1), ...Array(wrong).fill(0)];
  assert.deepEqual(intervalOf(credits(50, 50)).map((end) => end.toFixed(3)), ["0.404", "0.596"]);
  assert.equal(pairedP(credits(9, 1), credits(9, 1).map((each) => 1 - each)).toFixed(4), "0.0215");
  assert.equal(pairedP(credits(5, 5), credits(5, 5)), 1);
});

Deno.test("a council is called worse only after allowing for the choice of its best member", () => {
  const score = (right) => ({
    name: "",
    accuracy: right / 20,
    credits: Array.from({ length: 20 }, (_, at) => Number(at < right)),
  });
  const resultOf = (...members) => compareWithBest(members.map(score), [score(10)]).result;
  assert.deepEqual([resultOf(16, 16), resultOf(16, 9, 8), resultOf(20, 9, 8)], [
    "worse",
    "unclear",
    "worse",
  ]);
});

Deno.test("a gain that few outcomes show is not promised", () => {
  const trial = { topic: "law", votes: [{ voter: "a", side: 0 }, { voter: "b", side: 1 }] };
  const reasonAfter = (count) =>
    propose([], [{ id: "e", kind: "eval", at: 1, trials: Array(count).fill(trial) }], [], 0).reason;
  assert.match(reasonAfter(4), /50.0 points shows, which may be chance/);
  assert.match(reasonAfter(40), /Expect a gain of 50.0 points/);
});
