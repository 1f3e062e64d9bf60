// The real Codex and Claude Code as a council, on a folder with one file that they need at each step.
import { join } from "node:path";
import { argument, startFakeProvider } from "./fake_provider/mod.ts";
import { inProcessMoot } from "./moot.ts";
import { makeRepo } from "./repo.ts";
import { realTools, runs } from "./tools.ts";

export const BOTH_CLIS = ["codex", "claude"];
const FACT = "The limit is 4096 bookings.";

/** Use with `await using`. A member with a shell reads the file unless its request holds it. */
export async function cliCouncil(script = argument) {
  await using stack = new AsyncDisposableStack();
  const reads = [];
  const provider = stack.use(startFakeProvider((request) => {
    const sent = JSON.stringify(request.body);
    if (
      !/exec_command\(args|"Bash"/.test(sent) || sent.includes(FACT) || request.toolResults.length
    ) return script(request);
    reads.push(request.type);
    return runs(request, "cat limits.txt");
  }));
  const tools = stack.use(await realTools(provider.url, BOTH_CLIS));
  const moot = stack.use(await inProcessMoot({ path: tools.path }));
  const repo = makeRepo(join(moot.root, "project"), { "limits.txt": FACT });
  await moot.start();
  const owned = stack.move();
  return {
    moot,
    repo,
    /** The first request of each of that CLI's turns. */
    turns: (cli) =>
      provider.requests.filter(({ type, toolResults }) => type === cli && !toolResults.length),
    resultsOf: (cli) =>
      provider.requests.filter(({ type }) => type === cli).flatMap(({ toolResults }) =>
        toolResults
      ),
    readsBy: (cli) => reads.filter((type) => type === cli).length,
    [Symbol.asyncDispose]: () => owned.disposeAsync(),
  };
}
