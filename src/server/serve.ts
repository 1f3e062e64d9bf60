import { App } from "../engine/app.ts";
import { publishServer } from "../host/server_file.ts";
import { VERSION } from "../host/version.ts";
import { Refusal } from "../rules/refusal.ts";
import { Access } from "./access.ts";
import type { Services } from "./context.ts";
import { Lifetime } from "./lifetime.ts";
import { site } from "./site.ts";

const SWEEP_EVERY_MS = 60 * 60_000;
const LAST_WORDS_MS = 100;

export interface ServeOptions {
  dataDir: string;
  port: number;
  /** A command started it, so it exits when idle. */
  background: boolean;
  onReady(url: string, services: Services): void | Promise<void>;
}

function listen(port: number, services: Services): Deno.HttpServer<Deno.NetAddr> {
  try {
    return Deno.serve(
      { hostname: "127.0.0.1", port, onListen() {} },
      (request, { remoteAddr }) =>
        site.fetch(request, { ...services, remoteAddress: remoteAddr.hostname }),
    );
  } catch (error) {
    const cause = error instanceof Deno.errors.AddrInUse
      ? "is in use"
      : `cannot be opened (${error})`;
    throw new Refusal(
      "unavailable",
      `Port ${port} ${cause}. Choose another with --port or PORT; 0 picks a free one.`,
    );
  }
}

/** Serves until it is told to stop. Running meetings are then interrupted, and can be resumed. */
export async function serve({ dataDir, port, background, onReady }: ServeOptions): Promise<void> {
  await using stack = new AsyncDisposableStack();
  const published = stack.use(new DisposableStack());
  const app = stack.adopt(await App.open(dataDir), (app) => app.close());
  const lifetime = new Lifetime(background, () => app.hall.busy > 0);
  const services = { app, lifetime, access: await Access.load(dataDir) };
  const url = `http://127.0.0.1:${listen(port, services).addr.port}`;
  published.use(
    publishServer(dataDir, {
      url,
      token: services.access.ownerToken,
      pid: Deno.pid,
      version: VERSION,
    }),
  );

  // One stray failure must not take every other meeting down with it.
  addEventListener("unhandledrejection", (event) => {
    event.preventDefault();
    console.error(event.reason);
  });
  const signals: Deno.Signal[] = Deno.build.os === "windows"
    ? ["SIGINT"]
    : ["SIGINT", "SIGTERM", "SIGHUP"];
  for (const signal of signals) Deno.addSignalListener(signal, () => lifetime.end());
  const sweep = () => app.attachments.sweep().catch(console.error);
  stack.adopt(setInterval(sweep, SWEEP_EVERY_MS), clearInterval);
  sweep();

  const ended = new Promise((done) => lifetime.ending.addEventListener("abort", done));
  await onReady(url, services);
  await ended;
  const hadWork = app.hall.busy > 0;
  await app.hall.close();
  // Viewers are still owed the news that their meeting was interrupted.
  await new Promise((done) => setTimeout(done, hadWork ? LAST_WORDS_MS : 0));
}
