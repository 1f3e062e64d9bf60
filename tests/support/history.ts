// Meetings for tests of the history, held through the API.
import assert from "node:assert/strict";
import { messages } from "../../src/client/messages.ts";
import { isLive } from "../../src/rules/core/log.ts";

export async function answer(request) {
  const response = await request;
  const body = await response.json();
  assert.ok(response.ok, body.error?.message);
  return body;
}

/** The events that a viewer is sent, until the meeting stops or the server dies. */
export async function watchLog(moot, id) {
  const log = [];
  const response = await moot.fetch(`/api/meetings/${id}/events?signals=false`).catch(() => null);
  let caughtUp = false;
  for await (const group of response ? messages(response) : []) {
    log.push(...group.filter(({ event }) => event === "log").map(({ data }) => JSON.parse(data)));
    caughtUp ||= group.some(({ event }) => event === "live");
    if (caughtUp && ["closed", "halted"].includes(log.at(-1).event.type)) break;
  }
  return log;
}

/** Holds a meeting to its end. */
export async function hold(moot, body) {
  const { id } = await answer(moot.fetch("/api/meetings", { body }));
  await watchLog(moot, id);
  const result = await answer(moot.fetch(`/api/meetings/${id}`));
  assert.ok(!isLive(result.status));
  return result;
}
