// What tests ask of the CLI members, with the defaults that they share.
import * as z from "zod";
import { cliMember, cliModels, cliStatus } from "../../../src/members/cli/mod.ts";
import { runInCliSandbox } from "../../../src/members/cli/sandbox.ts";
import { hermesMember } from "../../../src/members/hermes/member.ts";

const readFile = {
  name: "read_file",
  description: "Reads a file.",
  input: z.object({ path: z.string() }),
  detail: ({ path }) => path,
  run: ({ path }) => Promise.resolve(`Lent the text of ${path}`),
};

async function speak(member, { blocks = ["The brief."], tail = "Step: test", ...call } = {}) {
  const deltas = [];
  const activity = [];
  const reply = await member.speak({
    prompt: { system: "The rules.", blocks, tail },
    cacheKey: "test",
    maxOutputTokens: 1000,
    research: false,
    tools: [readFile],
    signal: new AbortController().signal,
    onText: (delta) => deltas.push(delta),
    onActivity: (used) => activity.push(used),
    ...call,
  });
  return { ...reply, deltas, activity };
}

export const JOBS = {
  together: (seat, calls) => Promise.all(calls.map((call) => JOBS.speak(seat, call))),
  status: cliStatus,
  models: cliModels,
  speak: (seat, call) =>
    speak(cliMember({ model: "", price: null, subscription: true, ...seat }), call),
  hermes: (target, price, call) => speak(hermesMember(target, price), call),
  sandbox: (type, boundary, command) =>
    runInCliSandbox(type, boundary, command, new AbortController().signal)
      .catch((error) => ({ refused: error.message })),
};
