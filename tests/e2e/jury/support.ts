import assert from "node:assert/strict";
import { startFakeProvider } from "../../support/fake_provider/mod.ts";
import { watchLog } from "../../support/history.ts";
import { jurors } from "../../support/jurors.ts";
import { inProcessMoot } from "../../support/moot.ts";
import { seatMembers } from "../../support/seats.ts";

/** Use with `await using`. Ada, Bo, Cy and so on answer as `script` says at the time. */
export async function openCourt({ count = 3, makeMoot = inProcessMoot, ...options } = {}) {
  const provider = startFakeProvider((request) => court.script?.(request));
  const moot = await makeMoot(options);
  const names = await seatMembers(moot, provider, { count });
  const api = async (route, body) => await (await moot.fetch(`/api${route}`, { body })).json();
  const court = {
    provider,
    moot,
    api,
    answer: (...script) => void (court.script = jurors(...script)),
    /** A command's JSON, with its exit status. */
    async run(...args) {
      const { code, stdout, stderr } = await moot.run([...args, "--json"]);
      if (!stdout) throw new Error(stderr);
      return { exit: code, ...JSON.parse(stdout) };
    },
    /** Holds a jury over the API, which is quicker than starting a command. */
    async hold(question, { seats = 3, ...request } = {}) {
      const members = names.slice(0, seats).map((connection) => ({ connection }));
      const { id } = await api("/juries", { question, members, ...request });
      await watchLog(moot, id);
      const result = await api(`/meetings/${id}`);
      assert.equal(result.status, "complete");
      return result;
    },
    async [Symbol.asyncDispose]() {
      await moot[Symbol.asyncDispose]();
      await provider[Symbol.asyncDispose]();
    },
  };
  return court;
}
