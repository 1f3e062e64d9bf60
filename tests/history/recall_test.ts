import assert from "node:assert/strict";
import { History } from "../../src/history/history.ts";
import { areAlike } from "../../src/history/recall/likeness.ts";
import { scratchStore } from "../store/support.ts";

const BILLING = "Postgres or Mongo for a new billing service?";

async function recalling(...meetings) {
  const scratch = await scratchStore();
  const { recall } = new History(scratch.store, scratch.catalog, scratch.search, {
    read: () => Promise.reject(new Error("Only the catalog knows these meetings")),
  });
  for (const [subject, passages = [], fields] of meetings.map((each) => [each].flat())) {
    const text = [{ field: "brief", text: subject }, { field: "answer", text: "So." }, passages];
    await scratch.add(text.flat(), { subject, ...fields });
  }
  await scratch.indexed();
  const titles = async (words) => (await recall.find(words)).map(({ title }) => title);
  return Object.assign(scratch, { recall, titles });
}

Deno.test("recall finds a question in other words, order, case, accents and scripts", async () => {
  const queries = {
    [BILLING]: [
      "Mongo or Postgres for billing?",
      "billing?",
      "BILLING services: mongo/postgres",
      "Should we use Mongo or Postgres for invoices?",
      "¿ｐｏｓｔｇｒｅｓ?",
      '"billing service"',
    ],
    "Which retry policies suit the caches?": ["cache retries", "policy!"],
    "Où héberger le café à Zürich ?": ["cafe zurich", "HEBERGER", "cafe\u0301"],
    "Naive resume parsing, or statuses?": ["naïve résumés", "status"],
    "新しい請求サービスにはMySQLとSQLiteのどちらがいい？": [
      "SQLiteとMySQL、請求は？",
      "サービス 請求",
    ],
    "新的计费系统用Oracle还是Redis？": ["Redis还是Oracle做计费？", "计费？", "费"],
    "결제 서비스에 어떤 데이터베이스를 쓸까요?": ["데이터베이스 결제?"],
    "C++ or Rust?": ["c++?"],
    "???": ["???"],
  };
  await using history = await recalling(...Object.keys(queries));
  for (const [question, all] of Object.entries(queries)) {
    for (const words of all) assert.deepEqual(await history.titles(words), [question], words);
  }
  for (const words of ["kubernetes", "Mongo for kubernetes logs?", '"service billing"', "C#"]) {
    assert.deepEqual(await history.titles(words), [], words);
  }
  assert.deepEqual(await history.titles(`${"x".repeat(900)} ${[...Array(99).keys()]}`), []);
});

Deno.test("the closest question comes first, however many newer meetings mention it", async () => {
  const aside = ["Which queue?", { field: "transcript", text: "Billing has Mongo and Postgres." }];
  const wordy = "Postgres, Mongo or files for billing, search, logs and mail?";
  await using history = await recalling(BILLING, wordy, ...Array(70).fill(aside));
  const titles = await history.titles("Mongo or Postgres for billing?");
  assert.deepEqual(titles, [BILLING, wordy, ...Array(8).fill("Which queue?")]);
});

Deno.test("questions are alike only when nothing that matters differs", () => {
  const alike = [
    [BILLING, "Mongo or Postgres for billing?"],
    [BILLING, "For new billing services, should we use mongo or postgres"],
    ["Tabs or spaces?", "SPACES vs. tabs"],
    ["Faut-il héberger le café ?", "faut il heberger le cafe"],
    ["计费服务用Postgres还是Mongo？", "Mongo还是Postgres，计费服务？"],
  ];
  const unlike = [
    [BILLING, "Postgres or Mongo for a new analytics service?"],
    [BILLING, "Postgres or MySQL for a new billing service?"],
    [BILLING, "billing?"],
    ["Postgres or Mongo?", "Postgres or Mongo for billing?"],
    ["Should we cache user sessions?", "Should we not cache user sessions?"],
    ["Why do we cache user sessions?", "Why don’t we cache user sessions?"],
    ["Move billing from Mongo to Postgres?", "Move billing from Postgres to Mongo?"],
    ["Upgrade the billing service to 2.1?", "Upgrade the billing service to 1.2?"],
    ["Upgrade the billing service?", "Upgrade the billing service to 16?"],
    ["Is it C++?", "Is it C#?"],
    ["What is 10 - 2?", "What is 2 - 10?"],
    ["What is 17 + 23?", "What is 17 * 23?"],
    ["Is plan A safe to ship?", "Is plan B safe to ship?"],
    ["我们应该缓存用户会话吗", "我们不应该缓存用户会话吗"],
    ["Is it?", "Was it?"],
  ];
  for (const [pairs, expected] of [[alike, true], [unlike, false]]) {
    for (const [one, other] of pairs) {
      assert.deepEqual([areAlike(one, other), areAlike(other, one)], [expected, expected], other);
    }
  }
});

Deno.test("a like verdict is a real one, on the whole question, with no document, in that folder", async () => {
  const long = `${"Some background that every brief of ours starts with. ".repeat(4)}Ship the`;
  await using history = await recalling(
    [BILLING, [], { simulated: true }],
    [BILLING, [], { verdict: { code: "incomplete", label: "Incomplete" } }],
    [BILLING, { field: "documents", text: "The schema", ref: "schema.sql" }],
    [BILLING, [], { folder: "/shop" }],
    [`${long} cart?`, [], { subject: long.slice(0, 120) }],
  );
  const count = async (request) => (await history.recall.alike(request)).length;
  assert.equal(await count({ question: BILLING }), 0);
  assert.equal(await count({ question: BILLING, folder: "/shop" }), 1);
  assert.equal(await count({ question: `${long} cart?` }), 1);
  assert.equal(await count({ question: `${long} search?` }), 0);
});
