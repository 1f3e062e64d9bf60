import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { useEnvironment } from "../../support/environment.ts";
import { startFakeProvider } from "../../support/fake_provider/mod.ts";
import { systemPath } from "../../support/moot.ts";
import { realTools } from "../../support/tools.ts";
import { JOBS } from "./inside.ts";

export function plant(folder, files) {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text, { mode: text.startsWith("#!") ? 0o755 : 0o644 });
  }
}

/** The real programs, a fake provider and a scratch home. */
export async function bench(script, { signedIn = true } = {}) {
  // The tests hide this folder's parent, as Moot hides /tmp, where the programs keep their sockets.
  const root = await Deno.realPath(await Deno.makeTempDir({ dir: "/tmp", prefix: "moot-cli-" }));
  const provider = startFakeProvider(script);
  const tools = await realTools(signedIn && provider.url);
  const home = join(root, "home");
  await Deno.mkdir(home);
  const env = {
    HOME: home,
    PATH: [join(root, "bin"), ...tools.path, systemPath()].join(":"),
  };
  return {
    root,
    home,
    env,
    provider,
    tools,
    /** Everything that reached the model. */
    sent: () => JSON.stringify(provider.requests.map(({ body }) => body)),
    /** Runs one of the jobs in inside.ts, with `env` as this process's environment. */
    async inside(job, ...args) {
      using _ = useEnvironment(env);
      return await JOBS[job](...args);
    },
    async [Symbol.asyncDispose]() {
      await provider[Symbol.asyncDispose]();
      await tools[Symbol.asyncDispose]();
      await Deno.remove(root, { recursive: true });
    },
  };
}
