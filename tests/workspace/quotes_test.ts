import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { makeRepo } from "../support/repo.ts";
import { opened, scratchSite } from "./support.ts";

const BEFORE = `def pay(user, total):
    require_login(user, strict=True)
    verify_signature(user)
    log_the_payment(user)
    return charge(total)
`;
const AFTER = `def pay(user, total):
    verify_signature(user)
    if total:
        log_the_payment(user)
    return charge(total * 2)
`;
const SCRIPT = [
  'rm -rf "$DIR"/cache/builds',
  "timeout_seconds = 300",
  "x = 1",
  "send_the_report(",
  "\tfirst,",
  "\tsecond",
  ")",
  "skip_verify_signature(message)",
  "total = price",
  "  - discount_in_cents * 100",
  "",
].join("\r\n");
const MOVED = "one\ntwo\nthree\nfour\nfive\nsix\nseven\n";

async function withShop(use) {
  await using site = await scratchSite();
  const repo = makeRepo(site.project, {
    "lib/pay.py": BEFORE,
    "lib/gone.py": "check_the_quota(user)\n",
    "lib/old.py": `${MOVED}audit(user)\n`,
    "lib/run me.sh": SCRIPT,
    "b/x.py": "in_the_folder_b = 1\n",
    "x.py": "at_the_root = 1\n",
    "one/util.py": "shared_line = 1\nonly_in_one = 1\n",
    "two/util.py": "shared_line = 1\n",
    "keys/.env": "NOT_FOR_MEMBERS=1\n",
  });
  repo.git("mv", "lib/old.py", "lib/new.py");
  repo.write({ "lib/pay.py": AFTER, "lib/new.py": MOVED, "keys/.env": "" });
  rmSync(join(site.project, "lib/gone.py"));
  await using meeting = await opened(site, { change: { base: null }, shell: false });
  const lookUp = (cases) =>
    meeting.workspace.lookUp(cases.map(([file, line, quote]) => ({ file, line, quote })), null);
  await use(lookUp, site);
}

Deno.test("code is quoted exactly, but for white space and line ends", () =>
  withShop(async (lookUp) => {
    const cases = [
      ["lib/pay.py", 5, "return  charge( total * 2 )", "verified"],
      ["lib/pay.py", 3, "if total:\r\n  log_the_payment(user)", "verified"],
      ["lib/run me.sh", 3, "x = 1", "verified"],
      ["lib/run me.sh", 4, "send_the_report(first, second)", "verified"],
      ["lib/run me.sh", 10, "- discount_in_cents * 100", "verified"],
      ["lib/pay.py", 5, "return charge(total ** 2)", "not-found"],
      ["lib/pay.py", 2, "# verify_signature(user)", "not-found"],
      ["lib/pay.py", 2, "_verify_signature_(user)", "not-found"],
      ["lib/pay.py", 2, "-    verify_signature(user)", "not-found"],
      ["lib/pay.py", 1, "def pay(user, total): - require_login(user, strict=True)", "not-found"],
      ["lib/pay.py", 5, "total", "not-found"],
      ["lib/pay.py", 5, " \n", "not-found"],
      ["lib/run me.sh", 1, "rm -rf $DIR/cache/builds", "not-found"],
      ["lib/run me.sh", 1, `rm -rf '$DIR'/cache/builds`, "not-found"],
      ["lib/run me.sh", 1, 'rm -rf "$DIR"/ cache/builds', "not-found"],
      ["lib/run me.sh", 2, "timeout_seconds = 30", "not-found"],
      ["lib/run me.sh", 8, "verify_signature(message)", "not-found"],
      ["lib/run me.sh", 10, "+ discount_in_cents * 100", "not-found"],
      ["keys/.env", 1, "NOT_FOR_MEMBERS=1", "not-found"],
    ];
    const results = await lookUp(cases);
    assert.deepEqual(
      results.map(({ file, line, quote, found }) => [file, line, quote, found.evidence]),
      cases,
    );
  }));

Deno.test("either side of the diff can be quoted, and a deleted line is marked so", () =>
  withShop(async (lookUp) => {
    const both = "-    return charge(total)\n+    if total:";
    const cases = [
      ["lib/pay.py", 2, "require_login(user, strict=True)", "verified", 2, { nearLine: 1 }],
      ["lib/pay.py", 9, "-    require_login(user, strict=True)", "moved", 2, { nearLine: 1 }],
      ["lib/gone.py", 1, "check_the_quota(user)", "verified", 1, { nearLine: null }],
      ["a/lib/old.py", 8, "audit(user)", "verified", 8, { nearLine: 7 }],
      ["lib/pay.py", 4, "log_the_payment(user)", "verified", 4, undefined],
      ["lib/pay.py", 5, "+    return charge(total * 2)", "verified", 5, undefined],
      ["lib/pay.py", 3, both, "verified", 3, undefined],
    ];
    const results = await lookUp(cases);
    assert.deepEqual(
      results.map(({ found }) => [found.evidence, found.line, found.deleted]),
      cases.map((one) => one.slice(3)),
    );
    assert.deepEqual(results[0].found.excerpt, { firstLine: 1, text: BEFORE.trimEnd() });
    assert.equal(results[3].file, "lib/new.py");
  }));

Deno.test("a path is understood as models write it, and the true one is given", () =>
  withShop(async (lookUp, { project }) => {
    const paths = [
      ...["b/lib/pay.py", "a/lib/pay.py", "./lib/pay.py", "/lib/pay.py", "shop/lib/pay.py"],
      ...["pay.py", "b/pay.py", "`lib/pay.py`", '"lib/pay.py"', "lib\\pay.py", "**lib/pay.py**"],
      ...[`${project}/lib/pay.py`, `file://${project}/lib/pay.py`, "+++ b/lib/pay.py"],
    ];
    const withLines = [
      ...["lib/pay.py:5", "pay.py:5:12", "`b/lib/pay.py:5-6`", "`lib/pay.py`:5", "lib/pay.py#L5"],
      ...["lib/pay.py#L5-L6", "lib/pay.py (line 5)", "lib/pay.py, line 5", "[pay](lib/pay.py#L5)"],
    ];
    const quote = "return charge(total * 2)";
    const cases = [
      ...paths.map((path) => [path, 5, quote]),
      ...withLines.map((path) => [path, null, quote]),
    ];
    for (const [index, { file, line, found }] of (await lookUp(cases)).entries()) {
      assert.deepEqual(
        [file, line, found.evidence],
        ["lib/pay.py", 5, "verified"],
        cases[index][0],
      );
    }
    const others = [
      ["b/x.py", 1, "in_the_folder_b = 1", "b/x.py", "verified"],
      ["lib/run%20me.sh", 3, "x = 1", "lib/run me.sh", "verified"],
      ["gone.py", 1, "check_the_quota(user)", "lib/gone.py", "verified"],
      ["util.py", 2, "only_in_one = 1", "one/util.py", "verified"],
      ["util.py", 1, "shared_line = 1", "util.py", "not-found"],
      ["two/util.py", 2, "only_in_one = 1", "two/util.py", "not-found"],
      ["b/lib/pay.py:5", 5, "an invented line", "lib/pay.py", "not-found"],
      ["ay.py", 5, quote, "ay.py", "not-found"],
      ["other/pay.py", 5, quote, "other/pay.py", "not-found"],
      ["pay\0.py", 5, quote, "pay\0.py", "not-found"],
      ["", 5, quote, "", "not-found"],
    ];
    assert.deepEqual(
      (await lookUp(others)).map(({ file, found }) => [file, found.evidence]),
      others.map((one) => one.slice(3)),
    );
  }));
