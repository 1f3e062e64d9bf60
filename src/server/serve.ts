import { trustSystemAuthorities } from "../host/certificates.ts";
import { publishServer } from "../host/server_file.ts";
import { VERSION } from "../host/version.ts";
import { Access } from "./access.ts";
import { ApiKeys } from "./api_keys.ts";
import { App } from "./app.ts";
import { Completions } from "./chat/completions.ts";
import { Devices } from "./lan/devices.ts";
import { Lan } from "./lan/lan.ts";
import { Lifetime } from "./lifetime.ts";
import { type Handler, listen } from "./listen.ts";
import { Owner } from "./owner.ts";
import { site } from "./site.ts";

const SWEEP_EVERY_MS = 60 * 60_000;
const LAST_WORDS_MS = 100;

export interface ServeOptions {
  dataDir: string;
  port: number;
  /** A command started it, so it exits when idle. */
  background: boolean;
  onReady(url: string, owner: Owner, lifetime: Lifetime): void | Promise<void>;
}

/**
 * Deno warns that a request's signal also aborts after a good answer. That is harmless here, and its
 * flag to change it cannot be set from within.
 */
function hushSignalWarning(): void {
  const { warn } = console;
  console.warn = (...words) => {
    if (!String(words[0]).startsWith("Deno.serve: request.signal")) warn(...words);
  };
}

/** Serves until it is told to stop. Running meetings are then interrupted, and can be resumed. */
export async function runServer(options: ServeOptions): Promise<void> {
  const { dataDir, port, background, onReady } = options;
  hushSignalWarning();
  await using stack = new AsyncDisposableStack();
  const published = stack.use(new DisposableStack());
  const app = stack.adopt(await App.open(dataDir), (app) => app.close());
  if (!background) stack.use(app.roster.calls.serverLog.joinConsole());
  const [owner, devices] = await Promise.all([Owner.load(dataDir), Devices.load(dataDir)]);
  const keys = await ApiKeys.load(app.store);
  const completions = new Completions(app);
  const handler = (overLan: boolean): Handler => (request, remoteAddress) =>
    site.fetch(request, {
      app,
      lifetime,
      keys,
      completions,
      access: new Access(owner, lan, overLan),
      remoteAddress,
    });
  const lan: Lan = new Lan(dataDir, devices, handler(true));
  const lifetime = new Lifetime(background, () => app.scheduler.busy > 0, () => lan.on || keys.any);
  const loopback = listen({ hostname: "127.0.0.1", port }, handler(false), "--port or PORT");
  stack.defer(() => void loopback.shutdown());
  const url = `http://127.0.0.1:${loopback.addr.port}`;
  published.use(
    publishServer(dataDir, { url, token: owner.token, pid: Deno.pid, version: VERSION }),
  );

  const sweep = () => app.attachments.sweep().catch(console.error);
  stack.adopt(setInterval(sweep, SWEEP_EVERY_MS), clearInterval);
  sweep();

  const ended = new Promise((done) => lifetime.ending.addEventListener("abort", done));
  await onReady(url, owner, lifetime);
  await ended;
  const hadWork = app.scheduler.busy > 0;
  await app.scheduler.close();
  // Viewers are still owed the news that their meeting was interrupted.
  await new Promise((done) => setTimeout(done, hadWork ? LAST_WORDS_MS : 0));
}

/** Gives the whole process to the server, its signals included. */
export function serve(options: ServeOptions): Promise<void> {
  trustSystemAuthorities();
  return runServer({
    ...options,
    onReady(url, owner, lifetime) {
      // One stray failure must not take every other meeting down with it.
      addEventListener("unhandledrejection", (event) => {
        event.preventDefault();
        console.error(event.reason);
      });
      const signals: Deno.Signal[] = Deno.build.os === "windows"
        ? ["SIGINT"]
        : ["SIGINT", "SIGTERM", "SIGHUP"];
      for (const signal of signals) Deno.addSignalListener(signal, () => lifetime.end());
      return options.onReady(url, owner, lifetime);
    },
  });
}
