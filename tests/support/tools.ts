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
