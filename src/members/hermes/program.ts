// Finding and installing Hermes Agent.
import { variables } from "../../host/environment.ts";
import type { ProcessResult } from "../../host/process.ts";
import type { Invocation } from "../../host/self.ts";
import { advice, mootCommand, Refusal, type Remedy } from "../../rules/core/refusal.ts";
import { findProgram, isOlder, lastOutput, openWorkdir, runInWorkdir } from "../cli/program.ts";

/** The oldest version whose requests were seen to carry no tools. */
const OLDEST = "0.19.0";
const PACKAGE = `hermes-agent>=${OLDEST}`;
const INSTALLERS = { uv: ["tool", "install", "--upgrade"], pipx: ["install", "--force"] };

const NOT_INSTALLED = advice`Hermes Agent is not installed. Run ${mootCommand("hermes setup")}.`;

export interface HermesStatus {
  installed: boolean;
  version: string | null;
  /** What is wrong and the command that mends it. Null when it is ready. */
  advice: string | null;
  remedies?: Remedy[];
}

/** In a private home, unless `env` says otherwise: even `--version` writes in Hermes' home. */
async function ask(
  program: Invocation,
  args: string[],
  { seconds = 30, env }: { seconds?: number; env?: Record<string, string> } = {},
): Promise<ProcessResult> {
  await using workdir = await openWorkdir();
  const signal = AbortSignal.timeout(seconds * 1000);
  return await runInWorkdir(program, workdir, {
    args,
    signal,
    env: env ?? { HERMES_HOME: workdir.root },
  });
}

export async function requireHermes(): Promise<Invocation> {
  const program = await findProgram("hermes");
  if (!program) throw new Refusal("unavailable", NOT_INSTALLED);
  return program;
}

/** Makes no model call. */
export async function hermesStatus(): Promise<HermesStatus> {
  const program = await findProgram("hermes");
  const { message, remedies } = NOT_INSTALLED;
  if (!program) return { installed: false, version: null, advice: message, remedies };
  const version = (await ask(program, ["--version"])).stdout.match(/\d+\.\d+\.\d+/)?.[0] ?? null;
  const advice = version && !isOlder(version, OLDEST)
    ? null
    : `Moot needs Hermes Agent ${OLDEST} or later, and found ${
      version ?? "one that does not start"
    }. ` +
      "Run `hermes update`.";
  return { installed: true, version, advice };
}

/** The owner's config.yaml, wherever HERMES_HOME or an active profile has put it. */
export async function hermesConfigFile(): Promise<string> {
  const program = await requireHermes();
  const answer = await ask(program, ["config", "path"], { env: variables(["HERMES_HOME"]) });
  const file = answer.stdout.match(/^.*config\.yaml(?=\r?$)/m)?.[0];
  if (file) return file;
  const cause = `Hermes did not say where its home is: ${lastOutput(answer)}`;
  throw new Refusal("unavailable", `${cause} Run \`hermes doctor\`.`);
}

export interface Installer {
  /** As the owner would type it. */
  command: string;
  run(): Promise<void>;
}

export async function findInstaller(): Promise<Installer> {
  for (const [name, verb] of Object.entries(INSTALLERS)) {
    const program = await findProgram(name);
    if (!program) continue;
    const command = `${name} ${verb.join(" ")} '${PACKAGE}'`;
    return {
      command,
      async run() {
        const result = await ask(program, [...verb, PACKAGE], { seconds: 600, env: {} });
        if (result.code === 0) return;
        const cause = `Hermes Agent could not be installed: ${lastOutput(result)}`;
        throw new Refusal("unavailable", `${cause} Run \`${command}\` to see more.`);
      },
    };
  }
  const cause = "Hermes Agent is not installed, and neither is uv or pipx, which could install it.";
  throw new Refusal("unavailable", `${cause} Run \`pip install hermes-agent\`, then this again.`);
}
