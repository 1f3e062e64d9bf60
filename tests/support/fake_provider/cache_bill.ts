// Bills requests by Anthropic's documented cache rules, in characters at the uncached rate.
import assert from "node:assert/strict";

const RATES = { read: 0.1, "5m": 1.25, "1h": 2 };
const LIFE_MS = { "5m": 300_000, "1h": 3_600_000 };
const LOOK_BACK = 20;

function blocksOf({ tools = [], system = [], messages }) {
  let prefix = "";
  return [...tools, ...system, ...messages.flatMap(({ content }) => content)].map((block) => {
    const { cache_control: mark, ...content } = block;
    prefix += content.text ?? JSON.stringify(content);
    return { prefix, lifetime: mark && (mark.ttl ?? "5m") };
  });
}

/**
 * Each request has its `body` and the time `at` which it began. A model has a cache of its own. A
 * breakpoint finds an entry up to 20 blocks back, and each read or write starts its life anew.
 */
export function cacheBills(requests) {
  const entries = new Map();
  return requests.map(({ body, at }) => {
    const blocks = blocksOf(body);
    const keyOf = (index) => body.model + blocks[index].prefix;
    const lengthTo = (index) => blocks[index]?.prefix.length ?? 0;
    const marks = blocks.flatMap(({ lifetime }, index) => lifetime ? [index] : []);
    assert.ok(marks.length <= 4, "At most four breakpoints");
    assert.doesNotMatch(marks.map((mark) => blocks[mark].lifetime).join(), /5m,1h/);
    const hit = blocks.findLastIndex((_, index) =>
      marks.some((mark) => index <= mark && mark - index < LOOK_BACK) &&
      entries.get(keyOf(index))?.until > at
    );
    const keep = (index, lifetime) =>
      entries.set(keyOf(index), { lifetime, until: at + LIFE_MS[lifetime] });
    if (hit >= 0) keep(hit, entries.get(keyOf(hit)).lifetime);
    const read = lengthTo(hit);
    let billed = RATES.read * read;
    let end = read;
    for (const mark of marks.filter((mark) => mark > hit)) {
      billed += RATES[blocks[mark].lifetime] * (lengthTo(mark) - end);
      end = lengthTo(mark);
      keep(mark, blocks[mark].lifetime);
    }
    const sent = lengthTo(blocks.length - 1);
    return { model: body.model, sent, read, billed: billed + sent - end };
  });
}

export const totalOf = (bills, field) => bills.reduce((sum, bill) => sum + bill[field], 0);
