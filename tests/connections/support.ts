import { addConnection } from "../../src/connections/manage.ts";
import { Roster } from "../../src/connections/roster.ts";
import { ConnectionInput } from "../../src/contract/connection.ts";
import { scratchStore } from "../store/support.ts";
import { MODELS, startFakeProvider } from "../support/fake_provider/mod.ts";
import { systemPath } from "../support/moot.ts";

// A coding client of the machine's own must never be taken for a connection.
if (!Deno.env.get("MOOT_TEST_ISOLATED")) Deno.env.set("PATH", systemPath());

/** Use with `await using`. Set `onList`, `script` or `models` to change what the provider does. */
export async function scratchRoster() {
  const scratch = await scratchStore();
  const models = [...MODELS];
  const provider = startFakeProvider((request) => world.script?.(request), {
    models,
    onList: (request) => world.onList?.(request),
  });
  const world = {
    roster: new Roster(scratch.store),
    dataDir: scratch.dataDir,
    provider,
    models,
    add(name, { type = "compatible", ...fields } = {}) {
      const baseUrl = provider.baseUrl(type);
      const input = ConnectionInput.parse({ type, name, model: "fake-large", baseUrl, ...fields });
      return addConnection(world.roster, input);
    },
    seat: (...names) => world.roster.seat(names.map((connection) => ({ connection })), "meeting"),
    start: async (...names) => await world.roster.assertReady(await world.seat(...names)),
    async restart() {
      await scratch.reopen();
      await scratch.indexed();
      world.roster = new Roster(scratch.store);
    },
    async [Symbol.asyncDispose]() {
      await provider[Symbol.asyncDispose]();
      await scratch[Symbol.asyncDispose]();
    },
  };
  return world;
}

export const smallCall = () => ({
  prompt: { system: "Rules", blocks: [], tail: "Step: test" },
  cacheKey: "test",
  maxOutputTokens: 256,
  research: false,
  tools: [],
  signal: new AbortController().signal,
  onText() {},
  onActivity() {},
});
