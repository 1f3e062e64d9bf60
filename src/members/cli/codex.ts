import { copyFile } from "node:fs/promises";
import { join } from "node:path";
import * as z from "zod";
import { minimalEnvironment } from "../../host/environment.ts";
import { promptBody } from "../../prompts/prompt.ts";
import type { Boundary, Call } from "../member.ts";
import {
  type CliAdapter,
  type CliCall,
  type CliSeat,
  emptyOutcome,
  gained,
  jsonLines,
} from "./adapter.ts";
import { readCodexEvent, readCodexTranscript } from "./codex_events.ts";
import {
  blindToGit,
  config,
  disable,
  EXEC,
  permissions,
  PROFILE,
  shellStartUp,
  TOKEN_VARIABLE,
  withoutSkills,
} from "./codex_settings.ts";
import { noSandbox } from "./confinement.ts";
import { codexHome } from "./homes.ts";
import { lastOutput, type Workdir } from "./program.ts";
import type { Bridge } from "./tool_bridge.ts";

const ModelLists = z.object({
  models: z.array(z.object({
    slug: z.string(),
    display_name: z.string(),
    visibility: z.string(),
    priority: z.number(),
    context_window: z.number().nullish(),
    input_modalities: z.array(z.string()).optional(),
  })),
});

async function inSandbox(
  session: CliCall,
  boundary: Boundary,
  script: string,
  signal: AbortSignal,
) {
  const profile = boundary.level === "full-access" ? ":danger-full-access" : PROFILE;
  const settings = [...permissions(session.workdir, boundary), "-P", profile];
  return await session.run({
    args: ["sandbox", ...settings, "--", "sh", "-c", script],
    cwd: boundary.folder,
    // This subcommand cannot be told to ignore the owner's configuration.
    env: { ...blindToGit(session.workdir), CODEX_HOME: await session.workdir.folder("home") },
    signal,
  });
}

/**
 * Codex itself would carry on with every command failing, and the member would answer blind.
 * It starts itself again inside the sandbox, so where it is found hidden, the boundary opens it.
 */
async function provenBoundary(session: CliCall, boundary: Boundary, signal: AbortSignal) {
  if (boundary.level === "full-access") return boundary;
  let trial = await inSandbox(session, boundary, "true", signal);
  const program = trial.stderr.match(/^bwrap: execvp (\/.+): /m)?.[1];
  if (program) {
    const itsOwn = [program, join(program, "../../codex-path")];
    boundary = { ...boundary, allowRead: [...boundary.allowRead, ...itsOwn] };
    trial = await inSandbox(session, boundary, "true", signal);
  }
  if (trial.code !== 0 && !trial.stopped) throw noSandbox(codex.label, lastOutput(trial));
  return boundary;
}

async function callFlags(workdir: Workdir, { model }: CliSeat, call: Call): Promise<string[]> {
  const { prompt, schema, boundary } = call;
  return [
    ...model ? [`--model=${model}`] : [],
    ...schema ? ["--output-schema", await workdir.file("schema.json", JSON.stringify(schema))] : [],
    ...call.effort ? config({ model_reasoning_effort: call.effort }) : [],
    // The default is a cached search, which is not off.
    ...config({ web_search: call.research ? "live" : "disabled" }),
    // With a shell, Codex keeps its own instructions on how to use its tools.
    ...boundary?.shell ? config({ developer_instructions: prompt.system }) : [
      ...config({ model_instructions_file: await workdir.file("rules.md", prompt.system) }),
      ...disable("shell_tool"),
    ],
  ];
}

/** Copies, as Codex goes on without a picture that it cannot open, and tells the model its path. */
function imageFlags(workdir: Workdir, { prompt: { images = [] } }: Call): Promise<string[]> {
  return Promise.all(images.map(async ({ path, mediaType }, at) => {
    const copy = join(workdir.tmp, `image-${at + 1}.${mediaType.split("/")[1]}`);
    await copyFile(path, copy);
    return `--image=${copy}`;
  }));
}

const bridgeFlags = ({ url }: Bridge): string[] =>
  config({
    "mcp_servers.moot": {
      url,
      bearer_token_env_var: TOKEN_VARIABLE,
      default_tools_approval_mode: "approve",
      required: true,
    },
  });

export const codex: CliAdapter = {
  label: "Codex",
  npmPackage: "@openai/codex",
  oldest: "0.177.4",
  signInCommand: "codex login",
  homeVariable: "CODEX_HOME",

  async signIn({ run }) {
    // `codex exec` prefers this key to any sign-in, though `login status` ignores it.
    if (minimalEnvironment().CODEX_API_KEY) return { signedIn: true, subscription: false };
    const { code, stdout, stderr } = await run({ args: ["login", "status"] });
    return { signedIn: code === 0, subscription: !/API key/i.test(stdout + stderr) };
  },

  async models({ run }) {
    const { stdout } = await run({ args: ["debug", "models"] });
    return ModelLists.parse(JSON.parse(stdout)).models
      .filter(({ visibility }) => visibility === "list")
      .sort((a, b) => a.priority - b.priority)
      .map((model) => ({
        id: model.slug,
        name: model.display_name,
        contextTokens: model.context_window ?? null,
        sees: model.input_modalities?.includes("image"),
      }));
  },

  async speak(session, seat, call, kept) {
    const { workdir } = session;
    const { boundary, signal } = call;
    const working = boundary?.shell ? await provenBoundary(session, boundary, signal) : undefined;
    await using bridge = boundary && !working
      ? (await import("./tool_bridge.ts")).lendTools(call)
      : null;
    const cwd = working?.folder ?? workdir.empty;
    const { flags: skillFlags, stdin } = withoutSkills(promptBody(call.prompt), cwd);
    const outcome = emptyOutcome();
    const exit = await session.run({
      args: [
        ...EXEC,
        ...permissions(workdir, working),
        ...await shellStartUp(workdir, working),
        // A resumed session would otherwise stay in its first folder.
        `--cd=${cwd}`,
        ...await imageFlags(workdir, call),
        ...skillFlags,
        ...await callFlags(workdir, seat, call),
        ...bridge ? bridgeFlags(bridge) : [],
        ...kept ? kept.id ? ["resume", kept.id] : [] : ["--ephemeral"],
        "-",
      ],
      env: { ...blindToGit(workdir), ...bridge && { [TOKEN_VARIABLE]: bridge.token } },
      cwd,
      stdin,
      signal,
      keep: 8000,
      onStdout: jsonLines((event) => readCodexEvent(outcome, call, event)),
    });
    return { ...outcome, exit };
  },

  toolsFollowLevel: false,
  privateHome: codexHome,
  readTranscript: readCodexTranscript,

  usageSince: (before, now) => ({
    input: gained(before.input, now.input),
    cachedInput: gained(before.cachedInput, now.cachedInput),
    output: gained(before.output, now.output),
    cost: null,
  }),

  async command(session, boundary, command, signal) {
    const result = await inSandbox(session, boundary, command, signal);
    if (result.code === 0) return result;
    const proven = await provenBoundary(session, boundary, signal);
    return proven === boundary ? result : await inSandbox(session, proven, command, signal);
  },
};
