// The real server, run in the test's own process, where its code is loaded and compiled only once.
import { runServer } from "../../src/server/serve.ts";
import { useEnvironment } from "./environment.ts";

/**
 * Resolves, once the server listens, to a function that waits for it to stop. Until then this
 * process has the server's variables, and starts `program` as its reader and sandbox children.
 */
export async function serveInProcess(env, program) {
  const ready = Promise.withResolvers();
  async function serve() {
    using stack = new DisposableStack();
    stack.use(useEnvironment(env));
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
