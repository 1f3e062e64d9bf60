// A scratch Moot whose members are played by the fake provider, and the steps that page tests share.
import assert from "node:assert/strict";
import { gzipSync } from "node:zlib";
import { startFakeProvider } from "../support/fake_provider/mod.ts";
import { inProcessMoot, until } from "../support/moot.ts";

const NAMES = ["Ash", "Birch", "Cedar", "Elm", "Fir", "Hazel", "Larch", "Oak"];
const PRICE = { input: 3, cachedInput: 0.3, cacheWrite: 3.75, output: 15 };

/** Use with `await using`. */
export async function openChamber(script, options = {}) {
  const { seats = 3, type = "openai", makeMoot = inProcessMoot } = options;
  const closing = Promise.withResolvers();
  // A call that is still held must not keep the provider from closing.
  const provider = startFakeProvider((request) => Promise.race([script(request), closing.promise]));
  const moot = await makeMoot();
  await moot.start();
  async function post(route, body) {
    const response = await moot.fetch(`/api${route}`, { body });
    const answer = await response.json();
    assert.ok(response.ok, answer.error?.message);
    return answer;
  }
  const names = NAMES.slice(0, seats);
  for (const name of names) {
    const model = `${name.toLowerCase()}-1`;
    const address = { type, baseUrl: provider.baseUrl(type), key: "test-key" };
    await post("/connections", { name, model, ...address, price: PRICE, contextTokens: 200_000 });
  }
  const result = async (id) => await (await moot.fetch(`/api/meetings/${id}`)).json();
  return {
    moot,
    provider,
    result,
    /** Starts a meeting of everyone, and gives its id and its page. */
    async convene(settings = {}, brief = "SQLite or Postgres for a side project?") {
      const members = names.map((connection) => ({ connection }));
      const { id } = await post("/meetings", { brief, members, settings });
      return { id, path: `/meetings/${id}` };
    },
    closed: (id) => until(async () => (await result(id)).status === "complete", "the close"),
    async [Symbol.asyncDispose]() {
      await moot[Symbol.asyncDispose]();
      closing.resolve();
      await provider[Symbol.asyncDispose]();
    },
  };
}

/** Wraps a script, so that the first call that `matches` waits until it is released. */
export function holding(script, matches) {
  const reached = Promise.withResolvers();
  const released = Promise.withResolvers();
  let held = false;
  return {
    reached: reached.promise,
    release: released.resolve,
    async script(request) {
      if (!held && matches(request)) {
        held = true;
        reached.resolve();
        await released.promise;
      }
      return script(request);
    },
  };
}

export const button = (scope, name) => scope.getByRole("button", { name, exact: true });

export const verdictOn = (page) => page.getByRole("region", { name: "Verdict", exact: true });

export const awaitVerdict = (page, name) =>
  verdictOn(page).getByRole("heading", { name, exact: true }).waitFor();

export const entryIds = (page) =>
  page.locator("article[id]").evaluateAll((entries) => entries.map(({ id }) => id));

export async function assertShows(locator, ...patterns) {
  for (const hasText of patterns) await locator.filter({ hasText }).first().waitFor();
}

export async function assertFitsPhone(page) {
  const before = page.viewportSize();
  await page.setViewportSize({ width: 390, height: 844 });
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
  await page.setViewportSize(before);
}

export const SIZE_LIMIT = 150_000;

/** The gzipped bytes of every file that a signed-in browser with no cache loads for the first page. */
export async function firstPageSize(page) {
  const fresh = await page.context().browser().newPage({
    storageState: await page.context().storageState(),
  });
  const bodies = [];
  fresh.on("response", (response) => {
    if (response.request().resourceType() !== "fetch") bodies.push(response.body());
  });
  await fresh.goto(new URL("/", page.url()).href);
  await fresh.getByLabel("Member A", { exact: true }).waitFor();
  const sizes = (await Promise.all(bodies)).map((body) => gzipSync(body).length);
  await fresh.close();
  return sizes.reduce((sum, size) => sum + size);
}
