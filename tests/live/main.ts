// `deno task test:live CONNECTION [-- MEETING]`: checks a real model, in a scratch data folder.
// CONNECTION is the flags of `moot connections add`. After `--`, a meeting is held too, with any
// further flags of `moot ask`.
import { CallLog } from "../../src/calls/call_log.ts";
import { Roster } from "../../src/connections/roster.ts";
import { addOwnSecrets } from "../../src/engine/secrets.ts";
import { messageOf } from "../../src/lib/errors.ts";
import { printable, shellWord } from "../../src/lib/text.ts";
import { Store } from "../../src/store/store.ts";
import { scratchMoot } from "../support/moot.ts";
import { conformance } from "./conformance.ts";
import { holdMeeting } from "./meeting.ts";

const USAGE = "Usage: deno task test:live --type TYPE --model MODEL [FLAGS] [-- [MEETING-FLAGS]]";
const MARKS = { passed: "pass", failed: "FAIL", skipped: "skip" };

/** Gives the new connection's id. The server is stopped, so that its data folder can be opened. */
async function addConnection(moot, flags) {
  const stdin = flags.includes("--key-stdin")
    ? await new Response(Deno.stdin.readable).text()
    : undefined;
  const added = await moot.run(["connections", "add", "--json", ...flags], { stdin });
  if (added.code) throw new Error(added.stderr.trim());
  await moot.stop();
  return JSON.parse(added.stdout).id;
}

/** Whether no check failed. If one did, its calls are left in a folder that holds no key. */
async function check(dataDir, connection) {
  using stack = new DisposableStack();
  const store = stack.adopt(await Store.open(dataDir), (store) => store.close());
  await addOwnSecrets(store);
  const roster = new Roster(store);
  const [seat] = await roster.seat([{ connection }]);
  await roster.assertReady([seat]);
  const member = await roster.member(seat);
  const folder = await Deno.makeTempDir({ prefix: "moot-live-" });
  const calls = new CallLog(folder);
  const totals = { passed: 0, failed: 0, skipped: 0 };
  for await (const outcome of conformance(member, seat, (call) => calls.keep(call))) {
    console.log(`${MARKS[outcome.status]}  ${outcome.name.padEnd(11)}  ${outcome.detail}`);
    totals[outcome.status]++;
  }
  console.log(`\n${totals.passed} passed, ${totals.failed} failed, ${totals.skipped} skipped`);
  if (totals.failed) {
    const command = `MOOT_DATA_DIR=${shellWord(folder)} PORT=0 deno task moot calls`;
    console.log(`To see the requests and replies: ${command}`);
  } else await Deno.remove(folder, { recursive: true });
  return !totals.failed;
}

async function main(args) {
  const split = args.includes("--") ? args.indexOf("--") : args.length;
  if (!split || args.includes("--help")) throw new Error(USAGE);
  // Only the data folder is scratch: keys and sign-ins are the caller's own.
  const { MOOT_DATA_DIR: _folder, MOOT_URL: _url, PORT: _port, ...env } = Deno.env.toObject();
  await using moot = await scratchMoot({ env });
  const connection = await addConnection(moot, args.slice(0, split));
  if (!await check(moot.dataDir, connection)) return 1;
  if (split < args.length) await holdMeeting(moot, connection, args.slice(split + 1));
  return 0;
}

Deno.exit(
  await main(Deno.args[0] === "--" ? Deno.args.slice(1) : Deno.args).catch((error) => {
    // Moot's own advice is to edit the connection, which has gone with the scratch folder.
    const noKey =
      `There is no key. Set ${error.details?.variable}, or give --key-env or --key-stdin.`;
    const lacksKey = error.code === "missing-key" && error.details?.variable;
    console.error(lacksKey ? noKey : printable(messageOf(error)));
    return 1;
  }),
);
