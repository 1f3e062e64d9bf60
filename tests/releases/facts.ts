// What a later release must still say of a kept result. Moot's own sentences are free to change.
import assert from "node:assert/strict";

const omit = () => undefined;
const count = (sentences) => sentences.length;

/** The fields that hold Moot's wording, wherever they stand, and the fact that is left of each. */
const WORDING = {
  url: omit,
  label: omit,
  labels: omit,
  verification: omit,
  error: (sentence) => sentence !== null,
  dissent: (lines) => lines?.split("\n").length ?? 0,
  unread: count,
  shifts: count,
  agreements: count,
  dissents: count,
  setAside: (replies) => replies.map(({ text }) => text),
};

function factsOf(value) {
  if (Array.isArray(value)) return value.map(factsOf);
  if (typeof value !== "object" || value === null) return value;
  const fields = value.kind === "notice" ? { ...value, text: undefined } : value;
  return Object.fromEntries(
    Object.entries(fields).map(([key, field]) => [key, (WORDING[key] ?? factsOf)(field)]),
  );
}

function assertHolds(now, then, path) {
  if (typeof then !== "object" || then === null) {
    return assert.equal(now, then, `${path} was ${then}, and is now ${now}`);
  }
  if (Array.isArray(then)) assertHolds(now?.length, then.length, `${path}.length`);
  for (const key of Object.keys(then)) assertHolds(now?.[key], then[key], `${path}.${key}`);
}

/** A later release may add fields and reword sentences, and may change or lose no fact. */
export const assertSameFacts = (now, then, name) => assertHolds(factsOf(now), factsOf(then), name);
