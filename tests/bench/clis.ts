// What a cache can reuse of the requests that the real Codex and Claude Code send. The measuring
// runs in a process of its own, with a cleared environment and no network but loopback.
import { fileURLToPath } from "node:url";
import { runProcess } from "../../src/host/process.ts";
import { BOTH_CLIS, cliCouncil } from "../support/cli_council.ts";
import { jurors } from "../support/jurors.ts";
import { systemPath } from "../support/moot.ts";
import { hasTool, reusableShare } from "../support/tools.ts";
import { BASELINE_BRIEF } from "./support.ts";

const FLOORS = { "default floor": [], "`--floor turns`": ["--floor", "turns"] };

async function hold(args, script) {
  await using council = await cliCouncil(script);
  await council.moot.json(args(council.repo.path));
  return Object.fromEntries(BOTH_CLIS.map((cli) => {
    const turns = council.turns(cli);
    const shares = turns.slice(1).map((turn, at) => reusableShare(turns[at], turn));
    return [cli, { shares, readAgain: council.readsBy(cli) - 1 }];
  }));
}

function shareRow(measure, shares) {
  const value = shares.map((share) => `${Math.floor(share * 1000) / 10}%`).join(" / ");
  return { measure, value, target: "90%", met: shares.every((share) => share >= 0.9) };
}

async function measure() {
  const meetings = [];
  for (const flags of Object.values(FLOORS)) {
    meetings.push(await hold((path) => ["ask", BASELINE_BRIEF, "--path", path, ...flags]));
  }
  const options = ["--option", "Yes", "--option", "No", "--members", BOTH_CLIS.join()];
  const jury = await hold(
    () => ["jury", BASELINE_BRIEF, ...options],
    jurors([["Yes"], ["No", "Yes"]]),
  );
  const floors = Object.keys(FLOORS).join(" / ");
  return BOTH_CLIS.flatMap((cli) => {
    const held = meetings.map((meeting) => meeting[cli]);
    return [
      shareRow(
        `${cli}: share of its first turn's request that its second can reuse, ${floors}`,
        held.map(({ shares }) => shares[0]),
      ),
      shareRow(`${cli}: the same at its worst turn`, held.map(({ shares }) => Math.min(...shares))),
      shareRow(`${cli}: the same in a jury's second round`, [jury[cli].shares[0]]),
      {
        measure: `${cli}: files read again, ${floors}`,
        value: held.map(({ readAgain, shares }) => `${readAgain} in ${shares.length} later turns`)
          .join(" / "),
        target: "0",
        met: held.every(({ readAgain }) => readAgain === 0),
      },
    ];
  });
}

export default async function () {
  const info = await new Deno.Command(Deno.execPath(), { args: ["info", "--json"] }).output();
  const home = await Deno.makeTempDir();
  const { code, stdout, stderr } = await runProcess({
    command: "bwrap",
    args: [
      ...["--dev-bind", "/", "/", "--unshare-net", "--die-with-parent"],
      ...[Deno.execPath(), "run", "-q", "-A", fileURLToPath(import.meta.url)],
    ],
    env: {
      HOME: home,
      PATH: systemPath(),
      DENO_DIR: JSON.parse(new TextDecoder().decode(info.stdout)).denoDir,
      MOOT_TEST_TOOLS: Deno.env.get("MOOT_TEST_TOOLS") ?? "",
      MOOT_TEST_ISOLATED: "1",
    },
  }).finally(() => Deno.remove(home, { recursive: true }));
  if (code !== 0) throw new Error(stderr);
  return JSON.parse(stdout.trim().split("\n").at(-1));
}

if (import.meta.main) {
  if (!BOTH_CLIS.every(hasTool)) throw new Error("Run `deno run -A bin/install_tools.ts` first.");
  console.log(JSON.stringify(await measure()));
  Deno.exit();
}
