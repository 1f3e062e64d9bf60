// The real server, run in the test's own process, where its code is loaded and compiled only once.
import { KnownValues } from "../../src/security/secrets/known_values.ts";
import { ownSecrets } from "../../src/security/secrets/own_secrets.ts";
import { runServer } from "../../src/server/serve.ts";
import { useEnvironment } from "./environment.ts";

/** A key left from an earlier test would be withheld from prompts, and so hide a leak in this one. */
function forgetOwnSecrets() {
  const empty = new KnownValues();
  for (const name of Object.getOwnPropertyNames(KnownValues.prototype)) {
    const get = () => typeof empty[name] === "function" ? empty[name].bind(empty) : empty[name];
    Object.defineProperty(ownSecrets, name, { get, configurable: true });
  }
}

/**
 * Resolves, once the server listens, to a function that waits for it to stop. Until then this
 * process has the server's variables, and starts `program` as its reader and sandbox children.
 */
export async function serveInProcess(env, program) {
  const ready = Promise.withResolvers();
  async function serve() {
    using stack = new DisposableStack();
    stack.use(useEnvironment(env));
    forgetOwnSecrets();
    const mainModule = Object.getOwnPropertyDescriptor(Deno, "mainModule");
    Object.defineProperty(Deno, "mainModule", { value: program.href, configurable: true });
    stack.defer(() => Object.defineProperty(Deno, "mainModule", mainModule));
    const dataDir = env.MOOT_DATA_DIR;
    await runServer({ dataDir, port: 0, background: true, onReady: ready.resolve });
  }
  const stopped = serve();
  await Promise.race([ready.promise, stopped]);
  return () => stopped;
}
