// Writes data/token_table.json: what src/prompts/measure.ts needs to know of the o200k vocabulary.
import { countTokens, decode } from "gpt-tokenizer/encoding/o200k_base";

/** The vocabulary is in order of frequency. The weights in measure.ts were fitted to this many. */
const FREQUENT_TOKENS = 6000;

const triples = new Set<string>();
for (let token = 0; token < FREQUENT_TOKENS; token++) {
  const word = decode([token]).match(/^ ?([a-z]+)$/)?.[1] ?? "";
  for (let at = 0; at + 3 <= word.length; at++) triples.add(word.slice(at, at + 3));
}

const characters = Array.from({ length: 0x10000 }, (_, code) => String.fromCharCode(code))
  .filter((character) => /^[^\0-\x7f\p{C}\p{Z}]$/u.test(character) && countTokens(character) === 1);

const table = { triples: [...triples].sort().join(" "), characters: characters.join("") };
await Deno.writeTextFile("data/token_table.json", `${JSON.stringify(table, null, 2)}\n`);
