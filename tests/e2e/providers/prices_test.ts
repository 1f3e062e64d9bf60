import assert from "node:assert/strict";
import { waitForUpdate } from "@pydantic/genai-prices";
import { startFakeProvider } from "../../support/fake_provider/mod.ts";
import { scratchMoot } from "../../support/moot.ts";
import { seatMembers } from "../../support/seats.ts";

const NEW_MODEL = {
  id: "gpt-9-nova",
  match: { equals: "gpt-9-nova" },
  context_window: 3_000_000,
  prices: { input_mtok: 7, output_mtok: 21 },
};

Deno.test("models --refresh prices a new model, for good, and no bad download undoes it", async () => {
  const shipped = await waitForUpdate();
  const adding = (model) =>
    shipped.map((each) =>
      each.id === "openai" ? { ...each, models: [model, ...each.models] } : each
    );
  let answer = () => Response.json(adding(NEW_MODEL));
  let downloads = 0;
  await using source = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, () => {
    downloads++;
    return answer();
  });
  await using provider = startFakeProvider(undefined, { models: [{ id: NEW_MODEL.id }] });
  const env = { MOOT_PRICES_URL: `http://127.0.0.1:${source.addr.port}/data.json` };
  await using moot = await scratchMoot({ env });
  await seatMembers(moot, provider, { count: 2, type: "openai", model: NEW_MODEL.id });
  const post = async (route, body = {}) =>
    await (await moot.fetch(`/api/${route}`, { body })).json();
  const seat = async () => (await post("estimate")).seats[0];
  assert.deepEqual([(await seat()).price, downloads], [null, 0]);

  const listing = await moot.run(["models", "Ada", "--refresh"]);
  assert.match(listing.stdout, /gpt-9-nova +3,000,000 +\$7 \/ \$21/);
  assert.match(listing.stderr, /prices are up to date/);

  for (
    const bad of [
      () => new Response("", { status: 503 }),
      () => new Response("<html>Sign in to the network</html>"),
      () => Response.json([]),
      () => Response.json(null),
      () => Response.json(adding({ ...NEW_MODEL, match: { regex: "(" } })),
    ]
  ) {
    answer = bad;
    assert.ok((await post("prices/update")).problem, `${bad}`);
    assert.equal((await seat()).price.output, 21, `${bad}`);
  }

  await source.shutdown();
  await moot.stop();
  const offline = await moot.run(["models", "--refresh"]);
  assert.equal(offline.code, 1);
  assert.match(offline.stdout, /not updated: .* could not be reached\. Those from .* stay in use/);
  const { price, contextTokens } = await seat();
  assert.deepEqual([price.output, contextTokens], [21, 3_000_000]);
});
