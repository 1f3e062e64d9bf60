import assert from "node:assert/strict";
import { readCode } from "../../src/contract/lan.ts";
import { Attempts } from "../../src/server/lan/attempts.ts";

Deno.test("a code is read however it is typed", () => {
  for (const typed of ["10AB-CDEF-GH01", " lOab cdef gh0I\n", "10ab–cdef–gho1", "１０ABCDEFGH01"]) {
    assert.deepEqual(readCode(typed), { secret: "10ABCDEFGH01", pin: "" });
  }
});

Deno.test("wrong codes from many addresses are slowed too, for a minute", () => {
  const attempts = new Attempts();
  for (let host = 0; host < 20; host++) {
    attempts.refuseIfTooMany(`192.0.2.${host}`, host);
    attempts.countWrong(`192.0.2.${host}`, host);
  }
  assert.throws(() => attempts.refuseIfTooMany("192.0.2.99", 15_000), /in 45 seconds/);
  attempts.refuseIfTooMany("192.0.2.99", 60_000);
});
