import OpenAI from "openai";
import { startFakeProvider } from "../../support/fake_provider/mod.ts";
import { inProcessMoot, until } from "../../support/moot.ts";
import { seatMembers } from "../../support/seats.ts";

export const QUESTION = {
  model: "Panel",
  messages: [{ role: "user", content: "Which database?" }],
};

/** A council called Panel, and the official client with a key to it. Set `script` to steer its members. */
export async function openEndpoint({ makeMoot = inProcessMoot, settings, ...seats } = {}) {
  await using stack = new AsyncDisposableStack();
  const provider = stack.use(startFakeProvider((request) => endpoint.script?.(request)));
  const moot = stack.use(await makeMoot());
  const api = async (path, init) => await (await moot.fetch(`/api${path}`, init)).json();
  const members = (await seatMembers(moot, provider, seats)).map((connection) => ({ connection }));
  await api("/councils", { body: { name: "Panel", members, settings } });
  const { key, baseUrl } = await api("/keys", { body: { name: "editor" } });
  const client = new OpenAI({ apiKey: key, baseURL: baseUrl });
  const held = stack.move();
  const endpoint = {
    provider,
    moot,
    api,
    members,
    key,
    baseUrl,
    client,
    ask: (fields, options) => client.chat.completions.create({ ...QUESTION, ...fields }, options),
    /** As a client that sends none of the official one's headers. */
    post: (fields, init) =>
      fetch(`${baseUrl}/chat/completions`, {
        method: "POST",
        headers: { authorization: `Bearer ${key}` },
        body: JSON.stringify({ ...QUESTION, ...fields }),
        ...init,
      }),
    meetings: async () => (await api("/meetings")).meetings,
    calls: (step) => provider.requests.filter((request) => request.step === step),
    untilStatus: (status) =>
      until(async () => (await endpoint.meetings())[0]?.status === status, status),
    /** Keeps the members from answering this step, until the result is called. */
    holdAt(step, answer) {
      const { promise, resolve } = Promise.withResolvers();
      endpoint.script = (request) => request.step === step ? promise : undefined;
      held.defer(resolve);
      return () => resolve(answer);
    },
    [Symbol.asyncDispose]: () => held.disposeAsync(),
  };
  return endpoint;
}
