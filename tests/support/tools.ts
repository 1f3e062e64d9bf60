// The real, pinned codex, claude and hermes (see bin/install_tools.ts), aimed at a fake provider.
import { existsSync, realpathSync } from "node:fs";
import { join, resolve } from "node:path";
import { ROOT } from "./moot.ts";

const FOLDER = resolve(ROOT, Deno.env.get("MOOT_TEST_TOOLS") || ".cache/tools");

/** The real programs run only where bin/test.ts has shut out everything but loopback. */
export const hasTool = (name) =>
  Boolean(Deno.env.get("MOOT_TEST_ISOLATED")) && existsSync(join(FOLDER, "bin", name));

export const toolPath = (name) => join(realpathSync(FOLDER), "bin", name);

/** What stands in for a sign-in: shell lines that run before the real program. */
const SIGN_INS = {
  codex: (url) => `
    mkdir -p "\${CODEX_HOME:-$HOME/.codex}"
    auth="\${CODEX_HOME:-$HOME/.codex}/auth.json"
    if [ ! -f "$auth" ]; then
      echo '{"OPENAI_API_KEY":"dummy-codex-key"}' >"$auth.$$" && mv "$auth.$$" "$auth"
    fi
    if [ "$1" = exec ]; then
      shift
      set -- exec -c model_provider=fake \\
        -c 'model_providers.fake={name="fake",base_url="${url}/codex/v1",wire_api="responses",stream_max_retries=0,request_max_retries=0}' "$@"
    fi`,
  claude: (url) => `
    export ANTHROPIC_BASE_URL="\${ANTHROPIC_BASE_URL:-${url}/claude}"
    export ANTHROPIC_API_KEY="\${ANTHROPIC_API_KEY:-dummy-claude-key}"`,
  hermes: () => "",
};

/**
 * A folder of launchers, for `scratchMoot({ path: tools.path })`. Use with `await using`.
 * `url` is the fake provider's origin; without one the CLIs are signed out.
 */
export async function realTools(url, names = ["codex", "claude", "hermes"]) {
  const folder = await Deno.makeTempDir({ prefix: "moot-tools-" });
  const origin = url && new URL(url).origin;
  for (const name of names.filter(hasTool)) {
    const signIn = origin ? SIGN_INS[name](origin) : "";
    const script = `#!/bin/sh\n${signIn}\nexec '${toolPath(name)}' "$@"\n`;
    await Deno.writeTextFile(join(folder, name), script, { mode: 0o755 });
  }
  return {
    path: [folder],
    [Symbol.asyncDispose]: () => Deno.remove(folder, { recursive: true }),
  };
}

/** The fake provider's answer that makes a CLI's model ask for a shell command. */
export const runs = (request, command) => ({
  toolCalls: [
    request.type === "claude" ? { name: "Bash", input: { command } } : {
      name: "exec",
      input: `text((await tools.exec_command(${JSON.stringify({ cmd: command })})).output)`,
    },
  ],
});

/** A request in the order in which a provider's cache reads it, with all that a hit depends on. */
function cacheOrder({ body }) {
  const { model, prompt_cache_key, tools, system, instructions, messages, input } = body;
  const options = [body.thinking, body.output_config, body.reasoning, body.text];
  const parts = [
    model,
    prompt_cache_key,
    options,
    tools,
    system ?? instructions,
    messages ?? input,
  ];
  return JSON.stringify(parts, (key, value) => {
    if (key === "cache_control") return undefined;
    // Anthropic takes a string as short for one block of text.
    return key === "content" && typeof value === "string" ? [{ type: "text", text: value }] : value;
  });
}

/** The share of one captured request that the next begins with. */
export function reusableShare(first, second) {
  const [earlier, later] = [first, second].map(cacheOrder);
  let same = 0;
  while (same < earlier.length && earlier[same] === later[same]) same++;
  return same / earlier.length;
}
