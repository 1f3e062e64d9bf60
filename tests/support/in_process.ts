// The real server, run in the test's own process, where its code is loaded and compiled only once.
import { runServer } from "../../src/server/serve.ts";

let inUse = false;

function replaceEnvironment(variables) {
  for (const name of Object.keys(Deno.env.toObject())) {
    if (!name.startsWith("MOOT_TEST_")) Deno.env.delete(name);
  }
  for (const [name, value] of Object.entries(variables)) Deno.env.set(name, value);
}

/**
 * Resolves, once the server listens, to a function that waits for it to stop. Until then this
 * process has the server's variables, and starts `program` as its reader and sandbox children.
 */
export async function serveInProcess(env, program) {
  if (inUse) throw new Error("A process has one environment. Use scratchMoot for a second server.");
  inUse = true;
  const variables = Deno.env.toObject();
  const mainModule = Object.getOwnPropertyDescriptor(Deno, "mainModule");
  replaceEnvironment(env);
  Object.defineProperty(Deno, "mainModule", { value: program.href, configurable: true });
  const ready = Promise.withResolvers();
  const options = { dataDir: env.MOOT_DATA_DIR, port: 0, background: true, onReady: ready.resolve };
  const stopped = runServer(options).finally(() => {
    Object.defineProperty(Deno, "mainModule", mainModule);
    replaceEnvironment(variables);
    inUse = false;
  });
  await Promise.race([ready.promise, stopped]);
  return () => stopped;
}
