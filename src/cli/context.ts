// What a command works with: its server, its output and the person at the terminal.
import { resolve } from "node:path";
import { type Client, connect, read } from "../client/client.ts";
import { isLoopback } from "../contract/lan.ts";
import { dataFolder } from "../host/folders.ts";
import { runningServer, type ServerFile } from "../host/server_file.ts";
import { VERSION } from "../host/version.ts";
import { escapedJson } from "../lib/text.ts";
import { Refusal } from "../rules/core/refusal.ts";
import type { LanRequest } from "../server/lan/options.ts";
import { startServer, untilStopped } from "./local_server.ts";
import { holdOnly, type Permission } from "./permissions.ts";
import { write, writeRaw } from "./terminal.ts";

/** The server that MOOT_URL names, unless that is the data folder's own. */
function remoteUrl(dataDir: string): URL | null {
  const given = Deno.env.get("MOOT_URL")?.trim();
  if (!given) return null;
  const url = URL.parse(given.includes("://") ? given : `https://${given}`);
  if (!url || !/^https?:$/.test(url.protocol)) {
    throw new Refusal("invalid", "MOOT_URL must be an address such as https://192.168.1.20:4311.");
  }
  const isOwn = isLoopback(url.hostname) &&
    runningServer(dataDir)?.url === `${url.protocol}//127.0.0.1:${url.port}`;
  return isOwn ? null : url;
}

export class Context {
  readonly dataDir: string = dataFolder();
  #client: Client | undefined;
  #remote: URL | null | undefined;

  constructor(
    private command: { keeps?: Permission[] },
    readonly flags: { json?: boolean; quiet?: boolean; yes?: boolean; code?: string },
  ) {}

  get remote(): URL | null {
    if (this.#remote === undefined) this.#remote = remoteUrl(this.dataDir);
    return this.#remote;
  }

  /** Starts the server if none runs, unless MOOT_URL names one elsewhere. */
  async api(): Promise<Client> {
    if (!this.#client) {
      this.#client = (await this.signIn()).client;
      holdOnly(["net", ...this.command.keeps ?? []]);
    }
    return this.#client;
  }

  async signIn(): Promise<{ client: Client; url: string; token: string }> {
    const { remote, dataDir, flags: { code } } = this;
    if (remote) {
      const { connectRemote } = await import("./remote_server.ts");
      return { ...await connectRemote(dataDir, remote, code), url: remote.origin };
    }
    if (code !== undefined && !Deno.env.get("MOOT_URL")) {
      throw new Refusal(
        "invalid",
        "--code is for a server elsewhere. Set MOOT_URL to its address.",
      );
    }
    const { url, token, version } = runningServer(dataDir) ?? await startServer(dataDir);
    if (version !== VERSION) {
      this.note(`The server runs Moot ${version}, not ${VERSION}. Run \`moot server restart\`.`);
    }
    return { client: connect(url, token), url, token };
  }

  /** A workspace's path. It is the server's, where this shell's own folder may mean nothing. */
  folder(path: string): string {
    if (!this.remote) return resolve(path);
    if (/^([/~\\]|[a-z]:)/i.test(path)) return path;
    throw new Refusal(
      "invalid",
      `With MOOT_URL, a folder is on the server's machine. Give its full path there, not "${path}".`,
    );
  }

  /** Returns the server that was stopped, if one ran. */
  async stopServer(): Promise<ServerFile | null> {
    const server = runningServer(this.dataDir);
    if (!server) return null;
    const api = connect(server.url, server.token);
    await this.confirming((confirmed) => read(api.server.stop.$post({ json: { confirmed } })));
    await untilStopped(this.dataDir, server.pid);
    this.#client = undefined;
    return server;
  }

  /** On the same ports, so that open pages and devices carry on, and with this shell's environment. */
  async restartServer(args: string[] = [], lan?: LanRequest): Promise<ServerFile> {
    const old = runningServer(this.dataDir);
    const before = old && await read(connect(old.url, old.token).lan.$get());
    await this.stopServer();
    const port = old && !args.includes("--port") ? ["--port", new URL(old.url).port] : [];
    const server = await startServer(this.dataDir, [...port, ...args]);
    const json = lan ?? { on: !!before?.on, options: before?.options };
    if (json.on) await read(connect(server.url, server.token).lan.$put({ json }));
    return server;
  }

  /** The command's result, on standard output: the value with --json, else the text. */
  result(value: unknown, text: string | (() => string)): void {
    if (this.flags.json) return writeRaw(Deno.stdout, `${escapedJson(value, 2)}\n`);
    const words = typeof text === "string" ? text : text();
    if (words) write(Deno.stdout, `${words}\n`);
  }

  /** Progress or advice, on standard error. */
  note(text: string): void {
    if (!this.flags.quiet) this.warn(text);
  }

  /** On standard error, even with --quiet. */
  warn(text: string): void {
    write(Deno.stderr, `${text}\n`);
  }

  get interactive(): boolean {
    return Deno.stdin.isTerminal() && Deno.stderr.isTerminal();
  }

  /** The person's answer. Without a terminal it is no, unless --yes was given. */
  agrees(question: string): boolean {
    if (this.flags.yes || !this.interactive) return !!this.flags.yes;
    write(Deno.stderr, `${question} [y/N] `);
    const line = new Uint8Array(256);
    return /^\s*y(es)?\s*$/i.test(
      new TextDecoder().decode(line.subarray(0, Deno.stdin.readSync(line) ?? 0)),
    );
  }

  /** Refuses unless the person accepts what `consequence` says. */
  confirm(consequence: string): void {
    if (this.agrees(`${consequence} Go on?`)) return;
    const message = this.interactive
      ? "Nothing was changed."
      : `${consequence} Add --yes to go on.`;
    throw new Refusal("needs-confirmation", message);
  }

  /** Tries a request, and again with `confirmed` once the person accepts the server's warning. */
  async confirming<T>(request: (confirmed: boolean) => Promise<T>): Promise<T> {
    try {
      return await request(false);
    } catch (error) {
      if (!(error instanceof Refusal) || error.code !== "needs-confirmation") throw error;
      this.confirm(error.message);
      return await request(true);
    }
  }

  /** Offers a restart when this shell has a key that the server lacks. Needs `TO_RESTART`. */
  async withKeys<T>(request: (api: Client) => Promise<T>): Promise<T> {
    try {
      return await request(await this.api());
    } catch (error) {
      const variable = error instanceof Refusal && error.code === "missing-key" &&
        error.details?.variable;
      if (this.remote || typeof variable !== "string" || !Deno.env.get(variable)) throw error;
      const cause = `This shell has ${variable}, but the running server was started without it.`;
      if (!this.agrees(`${cause} Restart the server?`)) {
        throw new Refusal("missing-key", `${cause} Run \`moot server restart\`, or add --yes.`);
      }
      await this.restartServer();
      return await request(await this.api());
    }
  }
}
