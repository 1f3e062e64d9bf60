// A council that implements: a drafter of any kind, an API voter, and a project to change.
import { join } from "node:path";
import { sandboxLack } from "../../src/workspace/sandbox.ts";
import { startFakeProvider } from "./fake_provider/mod.ts";
import { inProcessMoot } from "./moot.ts";
import { hasProgram, nodeProject, PRICES } from "./project.ts";
import { realTools, runs } from "./tools.ts";

export const IMPLEMENTING = { sandbox: sandboxLack() === null, node: hasProgram("node") };

export const writesPrices = (text) => `printf '%s' '${text}' >${PRICES}`;

/**
 * Use with `await using`. The drafter runs the shell command that `command(request)` gives and then
 * reports; `script` may answer any other call. Everyone else agrees.
 */
export async function implementing(command, options = {}) {
  const { drafter = "api", script, path = [], makeMoot = inProcessMoot } = options;
  await using stack = new AsyncDisposableStack();
  const provider = stack.use(startFakeProvider((request) => {
    if (request.step !== "draft" || request.toolResults.length) return script?.(request);
    if (drafter !== "api") return runs(request, command(request));
    return { toolCalls: [{ name: "run", input: { command: command(request) } }] };
  }));
  const tools = stack.use(await realTools(provider.url, [drafter]));
  const moot = stack.use(await makeMoot({ path: [...path, ...tools.path] }));
  const repo = nodeProject(join(moot.root, "shop"));
  await moot.start();
  for (const name of ["api", "voter"]) {
    const baseUrl = provider.baseUrl("compatible");
    const body = { type: "compatible", name, model: `${name}-model`, baseUrl };
    const response = await moot.fetch("/api/connections", { body });
    if (!response.ok) throw new Error(await response.text());
    await response.body.cancel();
  }
  const members = `${drafter},voter`;
  const ask = ["ask", "Fix the total.", "--path", repo.path, "--members", members, "--cycles", "1"];
  const owned = stack.move();
  return {
    moot,
    repo,
    provider,
    /** Resolves to the meeting's `--json`, with the exit code and standard error beside it. */
    async ask(...flags) {
      const level = flags.includes("--level") ? [] : ["--level", "workspace-write"];
      return await this.run(...ask, ...level, ...flags);
    },
    async run(...args) {
      const { code, stdout, stderr } = await moot.run([...args, "--json"]);
      return { ...stdout && JSON.parse(stdout), exit: code, said: stdout + stderr };
    },
    [Symbol.asyncDispose]: () => owned.disposeAsync(),
  };
}
