import { readFile } from "node:fs/promises";
import { join } from "node:path";
import * as z from "zod";
import { shellQuote } from "../../lib/text.ts";
import { promptBody } from "../../prompts/prompt.ts";
import type { Usage } from "../../rules/core/call.ts";
import { type LoadedImage, loadImages } from "../image_data.ts";
import type { Boundary, Call } from "../member.ts";
import { type CliAdapter, type CliCall, type CliModel, gained, jsonLines } from "./adapter.ts";
import { ClaudeReader, readClaudeTranscript } from "./claude_events.ts";
import { claudeLaunch, ENVIRONMENT, PRINT, UNSAVED } from "./claude_settings.ts";
import { askForCommand } from "./claude_stand_in.ts";
import { noSandbox, SIGN_IN_VARIABLES } from "./confinement.ts";
import { claudeHome } from "./homes.ts";
import { lastOutput, type Launch } from "./program.ts";
import { costAt } from "./reply.ts";

const SignIn = z.object({
  loggedIn: z.boolean(),
  apiProvider: z.string().optional(),
  apiKeySource: z.string().nullish(),
});

const Initialized = z.object({
  response: z.object({
    response: z.object({
      models: z.array(z.object({ value: z.string(), displayName: z.string() })),
    }),
  }),
});

/** Whatever would send a run past the stand-in, to a provider that bills. */
const DETOURS = [
  ...SIGN_IN_VARIABLES,
  ...["BEDROCK", "VERTEX", "FOUNDRY"].map((cloud) => `CLAUDE_CODE_USE_${cloud}`),
];

/** It starts with fixed text, as a prompt that starts with `/` is taken for a command. */
const preface = (boundary: Boundary | undefined): string =>
  boundary
    ? `The workspace is ${boundary.folder}. Commands start there; give file tools absolute paths.`
    : "Here is the record so far, and then your step.";

/** Pictures can be given only within a message in JSON. */
function inputOf(text: string, images: LoadedImage[]): Launch {
  if (!images.length) return { args: [], stdin: text };
  const pictures = images.flatMap(({ label, mediaType, base64 }) => [
    { type: "text", text: label },
    { type: "image", source: { type: "base64", media_type: mediaType, data: base64 } },
  ]);
  const message = { role: "user", content: [...pictures, { type: "text", text }] };
  return {
    args: ["--input-format", "stream-json"],
    stdin: `${JSON.stringify({ type: "user", message })}\n`,
  };
}

/** One turn, ended as soon as its sandbox is seen not to start. */
async function turn(
  { workdir, run }: CliCall,
  call: Pick<Call, "boundary" | "research" | "signal" | "onText" | "onActivity" | "onToolResult">,
  more: Launch & { images?: LoadedImage[] },
  onToolRequest?: (usage: Omit<Usage, "cost">) => void,
) {
  const { args, env } = await claudeLaunch(workdir, call.boundary, call.research);
  const reader = new ClaudeReader(call, onToolRequest);
  const broken = new AbortController();
  const input = inputOf(`${preface(call.boundary)}\n\n${more.stdin}`, more.images ?? []);
  const exit = await run({
    args: [...args, ...input.args, ...more.args],
    env: { ...env, ...more.env },
    stdin: input.stdin,
    signal: AbortSignal.any([call.signal, broken.signal]),
    keep: 8000,
    onStdout: jsonLines((event) => {
      reader.read(event);
      if (reader.sandboxFailure) broken.abort();
    }),
  });
  if (reader.sandboxFailure) throw noSandbox(claude.label, reader.sandboxFailure);
  return { ...reader.outcome, exit };
}

export const claude: CliAdapter = {
  label: "Claude Code",
  npmPackage: "@anthropic-ai/claude-code",
  oldest: "2.1.358",
  signInCommand: "claude auth login",
  homeVariable: "CLAUDE_CONFIG_DIR",

  async signIn({ run }) {
    // A meeting ignores the owner's settings, so a key helper in them must not count here.
    const args = ["--setting-sources", "", "auth", "status"];
    const status = SignIn.parse(JSON.parse((await run({ args, env: ENVIRONMENT })).stdout));
    const billed = status.apiKeySource || status.apiProvider !== "firstParty";
    return { signedIn: status.loggedIn, subscription: !billed };
  },

  async models({ run }) {
    const request = {
      type: "control_request",
      request_id: "1",
      request: { subtype: "initialize" },
    };
    const models: CliModel[] = [];
    const exit = await run({
      args: [...PRINT, UNSAVED, "--restricted", "--input-format", "stream-json"],
      env: ENVIRONMENT,
      stdin: `${JSON.stringify(request)}\n`,
      onStdout: jsonLines((event) => {
        for (const model of Initialized.safeParse(event).data?.response.response.models ?? []) {
          if (model.value === "default") continue;
          models.push({ id: model.value, name: model.displayName, contextTokens: null });
        }
      }),
    });
    if (!models.length) throw new Error(lastOutput(exit));
    return models;
  },

  async speak(session, { model, price, subscription }, call, kept) {
    const { prompt, schema, spendCap } = call;
    // At the list price for now. The reply corrects that with Claude Code's own figure.
    const bill = (usage: Omit<Usage, "cost">) => {
      if (subscription && !usage.overage) return;
      call.meter?.end({ ...usage, cost: costAt(price, usage) }, true);
    };
    return await turn(session, call, {
      args: [
        ...["--system-prompt-file", await session.workdir.file("rules.md", prompt.system)],
        ...kept ? kept.id ? [`--resume=${kept.id}`] : [] : [UNSAVED],
        ...model ? [`--model=${model}`] : [],
        ...call.effort ? [`--effort=${call.effort}`] : [],
        ...schema ? ["--json-schema", JSON.stringify({ ...schema, $schema: undefined })] : [],
        ...spendCap ? [`--max-budget-usd=${spendCap}`] : [],
      ],
      stdin: promptBody(prompt),
      images: await loadImages(prompt),
    }, bill);
  },

  toolsFollowLevel: true,
  privateHome: claudeHome,
  readTranscript: readClaudeTranscript,

  usageSince: (before, now) => ({
    ...now,
    cost: now.cost === null ? null : gained(before.cost ?? 0, now.cost),
  }),

  async command(session, boundary, command, signal) {
    const { workdir } = session;
    // The tool's own answer is cut short and mixes the streams, so they come back in files.
    const files = ["stdout", "stderr", "code"].map((name) => join(workdir.empty, name));
    const [out, err, status] = files.map(shellQuote);
    const script = shellQuote(await workdir.file("command.sh", command));
    await using model = askForCommand(`sh ${script} >${out} 2>${err}; echo $? >${status}`);
    const call = { boundary: { ...boundary, shell: true }, research: false, signal };
    const { exit, failure } = await turn(session, { ...call, onText() {}, onActivity() {} }, {
      args: [UNSAVED, "--system-prompt", "Run the command."],
      stdin: "Run the command.",
      env: {
        ...Object.fromEntries(DETOURS.map((name) => [name, ""])),
        ANTHROPIC_BASE_URL: model.url,
        ANTHROPIC_API_KEY: model.key,
        CLAUDE_CONFIG_DIR: await workdir.folder("home"),
      },
    });
    const [stdout, stderr, code] = await Promise.all(
      files.map((file) => readFile(file, "utf8").catch(() => "")),
    );
    if (code || exit.stopped) return { code: Number(code || 1), stdout, stderr };
    throw noSandbox(claude.label, model.answer() ?? failure?.message ?? lastOutput(exit));
  },
};
