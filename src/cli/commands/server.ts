import { resolve } from "node:path";
import { connect, read } from "../../client/client.ts";
import { runningServer } from "../../host/server_file.ts";
import { plural } from "../../lib/format.ts";
import { Refusal } from "../../rules/core/refusal.ts";
import { hasDesktop, openInBrowser, signInLink } from "../browser.ts";
import { type Command, command, type Flags } from "../command.ts";
import type { Context } from "../context.ts";
import { readEnvFile } from "../keys.ts";
import { LAN_FLAGS, lanRequest, lanText, ROTATE_FLAG } from "../lan.ts";
import { holdOnly } from "../permissions.ts";

const DEFAULT_PORT = 4310;

const SERVE_FLAGS = {
  "port": { value: "N", help: "The port (PORT, else 4310); 0 picks a free one" },
  "env-file": { value: "FILE", help: "Read variables, such as API keys, from this file" },
  ...LAN_FLAGS,
  ...ROTATE_FLAG,
} as const satisfies Flags;

function portFrom(given: string | undefined): number {
  const port = given ?? (Deno.env.get("PORT") || `${DEFAULT_PORT}`);
  if (/^\d+$/.test(port) && Number(port) < 65_536) return Number(port);
  throw new Refusal("invalid", `The port must be a number from 0 to 65535, not "${port}".`);
}

async function status(context: Context): Promise<number> {
  if (!context.remote && !runningServer(context.dataDir)) {
    context.result(
      { running: false, dataDir: context.dataDir },
      "No server is running. Any command starts one.",
    );
    return 0;
  }
  const api = await context.api();
  const [state, { on, urls }] = await Promise.all([read(api.server.$get()), read(api.lan.$get())]);
  const { version, url, pid, dataDir, meetings } = state;
  context.result(
    { running: true, ...state, lan: { on, urls } },
    [
      `Moot ${version} is running at ${url} (process ${pid}), with ${
        plural(meetings, "meeting")
      } in progress.`,
      `Data: ${dataDir}`,
      `LAN access: ${on ? urls.join(", ") || "on" : "off"}`,
    ].join("\n"),
  );
  return 0;
}

async function stopRemote(context: Context, url: URL): Promise<true> {
  const { server } = await context.api();
  context.confirm(`The server at ${url.origin} can be started again only on its own machine.`);
  await context.confirming((confirmed) => read(server.stop.$post({ json: { confirmed } })));
  return true;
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
          { inUse: true },
        );
      }
      const { serve } = await import("../../server/serve.ts");
      await serve({
        dataDir: context.dataDir,
        port,
        background: !!flags.background,
        async onReady(url, owner) {
          if (flags.background) {
            return context.warn(`${new Date().toISOString()} Serving at ${url}`);
          }
          const api = connect(url, owner.token);
          if (flags.rotate) await read(api.lan.rotate.$post());
          const json = lanRequest(flags);
          const lan = json?.on ? await read(api.lan.$put({ json })) : undefined;
          const link = signInLink(url, owner.token);
          const lanNews = lan ? `\n${await lanText(lan)}\n` : "";
          context.result(
            { url, link, lan },
            `Moot is running. Sign in at:\n\n  ${link}\n${lanNews}`,
          );
          context.note("Keep the sign-in link to yourself. Ctrl-C stops the server.");
          if (hasDesktop()) openInBrowser(signInLink(url, owner.newTicket()));
        },
      });
    },
  }),
  command({
    name: "open",
    summary: "Print the sign-in link, and open it on a desktop",
    flags: { port: { value: "N", help: "The port, if a server has to be started" } },
    async run(context, _, { port }) {
      if (port) Deno.env.set("PORT", `${portFrom(port)}`);
      const { client, url, token } = await context.signIn();
      const opens = !context.remote && hasDesktop();
      holdOnly(opens ? ["net", "run", "env"] : []);
      const link = signInLink(url, token);
      context.result({ url, link }, link);
      if (!opens) return;
      openInBrowser(signInLink(url, (await read(client.session.ticket.$post())).token));
    },
  }),
  command({ name: "server", summary: "The same as `server status`", run: status }),
  command({ name: "server status", summary: "Say whether a server is running", run: status }),
  command({
    name: "server stop",
    summary: "Stop the server; running meetings can be resumed",
    async run(context) {
      const { remote } = context;
      if (!remote) holdOnly(["read", "net"]);
      const stopped = await (remote ? stopRemote(context, remote) : context.stopServer());
      context.result({ stopped: !!stopped }, stopped ? "Stopped." : "No server was running.");
    },
  }),
  command({
    name: "server restart",
    summary: "Start it again in the background, with this shell's variables",
    flags: SERVE_FLAGS,
    async run(context, _, flags) {
      if (context.remote) {
        throw new Refusal("invalid", "A server is restarted on its own machine, without MOOT_URL.");
      }
      const { port, "env-file": envFile } = flags;
      if (envFile) await readEnvFile(envFile); // A bad file is refused before the server stops.
      const request = lanRequest(flags);
      // First, so that no old device gets in between the start and the rotation.
      if (flags.rotate) await read((await context.signIn()).client.lan.rotate.$post());
      const { url, token, pid } = await context.restartServer([
        ...port ? ["--port", `${portFrom(port)}`] : [],
        ...envFile ? ["--env-file", resolve(envFile)] : [],
      ], request);
      const lan = await read(connect(url, token).lan.$get());
      const lanNews = lan.on ? `\n\n${await lanText(lan)}` : "";
      context.result({ url, pid, lan }, `Moot is running at ${url}.${lanNews}`);
    },
  }),
];
