import { resolve } from "node:path";
import { connect, read } from "../../client/client.ts";
import { runningServer } from "../../host/server_file.ts";
import { Refusal } from "../../rules/refusal.ts";
import { plural } from "../../rules/spending.ts";
import { hasDesktop, openInBrowser, signInLink } from "../browser.ts";
import { type Command, command, type Flags } from "../command.ts";
import type { Context } from "../context.ts";
import { readEnvFile } from "../keys.ts";

const DEFAULT_PORT = 4310;

const SERVE_FLAGS = {
  "port": { value: "N", help: "The port (PORT, else 4310); 0 picks a free one" },
  "env-file": { value: "FILE", help: "Read variables, such as API keys, from this file" },
} as const satisfies Flags;

function portFrom(given: string | undefined): number {
  const port = given ?? (Deno.env.get("PORT") || `${DEFAULT_PORT}`);
  if (/^\d+$/.test(port) && Number(port) < 65_536) return Number(port);
  throw new Refusal("invalid", `The port must be a number from 0 to 65535, not "${port}".`);
}

async function status(context: Context): Promise<number> {
  const server = runningServer(context.dataDir);
  if (!server) {
    context.result(
      { running: false, dataDir: context.dataDir },
      "No server is running. Any command starts one.",
    );
    return 0;
  }
  const state = await read(connect(server.url, server.token).server.$get());
  const { version, url, pid, dataDir, meetings } = state;
  context.result(
    { running: true, ...state },
    `Moot ${version} is running at ${url} (process ${pid}), with ${
      plural(meetings, "meeting")
    } in progress.\nData: ${dataDir}`,
  );
  return 0;
}

export const serverCommands: Command[] = [
  command({
    name: "serve",
    summary: "Serve the web app and the API; the same as plain `moot`",
    flags: { ...SERVE_FLAGS, background: { help: "Exit when idle", hidden: true } },
    async run(context, _, flags) {
      const variables = flags["env-file"] ? await readEnvFile(flags["env-file"]) : {};
      for (const [name, value = ""] of Object.entries(variables)) Deno.env.set(name, value);
      const port = portFrom(flags.port);
      const running = runningServer(context.dataDir);
      if (running) {
        const advice = "Sign in with `moot open`, or stop it with `moot server stop`.";
        throw new Refusal(
          "conflict",
          `Another Moot server is using this data folder, at ${running.url}. ${advice}`,
        );
      }
      const { serve } = await import("../../server/serve.ts");
      await serve({
        dataDir: context.dataDir,
        port,
        background: !!flags.background,
        onReady(url, { access }) {
          if (flags.background) {
            return context.warn(`${new Date().toISOString()} Serving at ${url}`);
          }
          const link = signInLink(url, access.ownerToken);
          context.result({ url, link }, `Moot is running. Sign in at:\n\n  ${link}\n`);
          context.note("Keep that link to yourself. Ctrl-C stops the server.");
          if (hasDesktop()) openInBrowser(signInLink(url, access.newTicket()));
        },
      });
    },
  }),
  command({
    name: "open",
    summary: "Print the sign-in link, and open it on a desktop",
    keeps: ["run"],
    async run(context) {
      const { url, token } = await context.localServer();
      const link = signInLink(url, token);
      context.result({ url, link }, link);
      if (!hasDesktop()) return;
      openInBrowser(
        signInLink(url, (await read(connect(url, token).session.ticket.$post())).token),
      );
    },
  }),
  command({ name: "server", summary: "The same as `server status`", run: status }),
  command({ name: "server status", summary: "Say whether a server is running", run: status }),
  command({
    name: "server stop",
    summary: "Stop the server; running meetings can be resumed",
    async run(context) {
      const stopped = await context.stopServer();
      context.result({ stopped: !!stopped }, stopped ? "Stopped." : "No server was running.");
    },
  }),
  command({
    name: "server restart",
    summary: "Start it again in the background, with this shell's variables",
    flags: SERVE_FLAGS,
    async run(context, _, { port, "env-file": envFile }) {
      if (envFile) await readEnvFile(envFile); // Refused now, the running server stays up.
      const { url, pid } = await context.restartServer([
        ...port ? ["--port", `${portFrom(port)}`] : [],
        ...envFile ? ["--env-file", resolve(envFile)] : [],
      ]);
      context.result({ url, pid }, `Moot is running at ${url}.`);
    },
  }),
];
