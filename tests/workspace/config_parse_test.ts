import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import * as fc from "fast-check";
import { parseConfig } from "../../src/workspace/project/parse_config.ts";
import { fromSubfolder } from "../../src/workspace/project/root_patterns.ts";
import { pathMatcher } from "../../src/workspace/withheld.ts";

Deno.test("the file that init writes says nothing, and every example in it is sound", () => {
  const template = readFileSync(new URL("../../data/moot.yaml", import.meta.url), "utf8");
  assert.deepEqual(parseConfig(template), { keys: {} });
  const { keys, mistake } = parseConfig(template.replace(/^# (?=\w+:| )/gm, ""));
  assert.equal(mistake, undefined);
  assert.equal(Object.keys(keys).length, 8);
  assert.deepEqual(keys.instructions[1].path, "*.sql");
});

Deno.test("the ways in which people write a value mean the same", () => {
  const cases = [
    ["exclude:\n\u00a0\u00a0-\u00a0a", { exclude: ["a"] }],
    ["skip: docs", { skip: ["docs"] }],
    ["skip:\nexclude: ~\nfocus: ''", {}],
    ["exclude: |\n  a\n  b\n", { exclude: ["a", "b"] }],
    ["exclude:\n- docs\\plans\n-\n- my notes", { exclude: ["docs/plans", "my notes"] }],
    ["skip: &both [a]\nexclude: *both", { skip: ["a"], exclude: ["a"] }],
    ["---\nfailOn: High\ncouncil: 2024", { failOn: "high", council: "2024" }],
    ["checks: npm test -- a,b", { checks: ["npm test -- a,b"] }],
    ["checks: [true]", { checks: ["true"] }],
    ["focus: [a, b]", { focus: "a\nb" }],
    ["instructions: Be brief", { instructions: [{ path: "**", text: "Be brief" }] }],
    ["instructions:\n  - path: a\n    text: b", { instructions: [{ path: "a", text: "b" }] }],
    ["instructions:\n  text: b", { instructions: [{ path: "text", text: "b" }] }],
    [
      "dismissals:\n  file: ./src\\a.js\n  quote: 0x10\n  reason: no",
      { dismissals: [{ file: "src/a.js", quote: "0x10", reason: "no" }] },
    ],
  ];
  for (const [text, keys] of cases) assert.deepEqual(parseConfig(text), { keys }, text);
});

Deno.test("a mistake names its line", () => {
  const bomb = [..."abcdefgh"].map((name, at) =>
    `  - &${name} [${Array(6).fill(at ? `*${"abcdefgh"[at - 1]}` : "x")}]`
  ).join("\n");
  const cases = [
    ...["level", "network", "include", "read", "key", "baseUrl", "members", "fail_on", "__proto__"]
      .map((key) => [`${key}: x`, 2, /there is no key/]),
    ["failOn: severe", 2, /must be one of/],
    ["council: {baseUrl: x}", 2, /must be text/],
    ["skip:\n\t- a", 3, /no tabs/],
    ["skip:\n  - a\n  - *.snap", 4, /in quotes/],
    ["exclude:\n  - a\n  - '!.env'", 4, /exception/],
    ["exclude:\n  - !.env", 3, /exception/],
    ["exclude:\n  - ../a", 3, /within the repository/],
    ["exclude: a,b", 2, /line of its own/],
    ["exclude: a b", 2, /line of its own/],
    ["exclude:\n  - a\n    - b", 3, /line of its own/],
    ["exclude:\n  -a", 3, /line of its own/],
    ["exclude:\n  - “a”", 3, /curly/],
    ["exclude: [a]\nexclude: [b]", 3, /twice/],
    ["exclude: ['*a*a*a*a*a*a*a']", 2, /wildcards/],
    ["exclude: [a\n", 2, /\]/],
    ["focus: a\n---\nexclude: a", 3, /second document/],
    ["instructions:\n  a: b\n  c: [d]", 4, /text must be text/],
    ["dismissals:\n  - file: a\n    quote: b", 3, /reason is missing/],
    ["dismissals:\n  - file: a\n    quote: b\n    why: c", 5, /no field “why”/],
    ["- a", 2, /keys and values/],
    [`skip:\n${bomb}`, 3, /aliases/],
    [`skip: ${"[".repeat(30_000)}`, 2, /./],
  ];
  for (const [text, line, words] of cases) {
    const { mistake = "" } = parseConfig(`# Ours\n${text}`);
    assert(
      mistake.startsWith(`line ${line}: `) && words.test(mistake),
      `${text.slice(0, 60)}: ${mistake}`,
    );
  }
});

Deno.test("a pattern matches the same files from a subfolder as from the root", () => {
  const name = fc.constantFrom("a", "b", "ab");
  const pathOf = (part) =>
    fc.array(part, { minLength: 1, maxLength: 3 }).map((all) => all.join("/"));
  const pattern = fc.tuple(
    fc.constantFrom("", "/", "./"),
    pathOf(fc.oneof(name, fc.constantFrom("*", "**", "a*", "{a,b}"))),
    fc.constantFrom("", "/"),
  ).map((parts) => parts.join(""));
  fc.assert(
    fc.property(
      pattern,
      pathOf(name),
      pathOf(name),
      (pattern, folder, file) =>
        pathMatcher(fromSubfolder([pattern], folder))(file) ===
          pathMatcher([pattern])(`${folder}/${file}`),
    ),
    { seed: 20, numRuns: 2000 },
  );
});
