// Runs one command under the sandbox library, whose settings and working folder are process-wide.
import { SandboxManager, type SandboxRuntimeConfig } from "@anthropic-ai/sandbox-runtime";
import { Buffer } from "node:buffer";
import { lookup } from "node:dns/promises";
import { existsSync } from "node:fs";
import { BlockList } from "node:net";
import { homedir, networkInterfaces } from "node:os";
import { join } from "node:path";
import process from "node:process";
import { gunzipSync } from "node:zlib";
import seccompHelpers from "../../build/seccomp.json" with { type: "text" };
import { makeSocketFolder } from "../host/socket_folder.ts";
import { messageOf } from "../lib/errors.ts";
import { layers, libraryRules } from "../members/layers.ts";
import type { Boundary } from "../members/member.ts";
import { within } from "./paths.ts";
import type { SandboxJob } from "./sandbox.ts";

/** The library leaves these writable for Claude Code's convenience. */
const CONVENIENCE_WRITES = [
  ...["/tmp/claude", "/private/tmp/claude"],
  ...[".npm/_logs", ".claude/debug"].map((path) => join(homedir(), path)),
];

export async function main(): Promise<void> {
  const job: SandboxJob = await new Response(Deno.stdin.readable).json();
  // The library guards dotfiles in its working folder with placeholders, so it gets an empty one.
  const prefix = "moot-sandbox-";
  const own = job.boundary.network
    ? await makeSocketFolder(prefix)
    : await Deno.realPath(await Deno.makeTempDir({ prefix }));
  Deno.chdir(own);
  // Its proxy's sockets go there too, as the rest of the temporary folder is hidden.
  Deno.env.set("TMPDIR", own);
  process.once("exit", () => Deno.removeSync(own, { recursive: true }));
  const stop = () => void SandboxManager.reset().finally(() => process.exit(143));
  process.once("SIGTERM", stop);
  // Should the server die, nobody would be left to end a command that hangs.
  const server = Deno.ppid;
  setInterval(() => Deno.ppid !== server && stop(), 1000);
  const code = await run(job, own).catch((error) => {
    console.error(messageOf(error));
    return 1;
  });
  await SandboxManager.reset();
  process.exit(code);
}

async function run({ boundary, script, env }: SandboxJob, own: string): Promise<number> {
  const config: SandboxRuntimeConfig = {
    network: { allowedDomains: [], deniedDomains: [] },
    filesystem: filesystemRules(boundary, own),
    seccomp: Deno.build.os === "linux" ? { applyPath: unpackSeccompHelper(own) } : undefined,
  };
  // Offline, no proxy is started: the command's network is simply empty.
  if (boundary.network) await SandboxManager.initialize(config, ({ host }) => isElsewhere(host));
  else SandboxManager.updateConfig(config);
  const wrapped = await SandboxManager.wrapWithSandbox('eval "unset MOOT_SCRIPT; $MOOT_SCRIPT"');
  const status = await new Deno.Command("bash", {
    args: ["--norc", "-c", Deno.uid() === 0 ? forRoot(wrapped) : wrapped],
    env: { ...env, MOOT_SCRIPT: script },
    clearEnv: true,
    stdin: "null",
  }).spawn().status;
  SandboxManager.cleanupAfterCommand();
  return status.code;
}

/**
 * As root, the seccomp helper needs one capability to enter its namespace. The library grants it
 * after reading /proc, which Deno opens only under --allow-all. The last match is never a path.
 */
const forRoot = (wrapped: string): string =>
  wrapped.replace(/^.* --cap-drop ALL /s, "$&--cap-add CAP_SETFCAP ");

function filesystemRules(boundary: Boundary, own: string): SandboxRuntimeConfig["filesystem"] {
  const { folder, scratch, level } = boundary;
  const writable = level === "read-only" ? [scratch] : [scratch, folder];
  // The library reads these characters as a pattern, and has no escape for them.
  const literal = (path: string) => path.replace(/[*[\]]/g, "?");
  const conveniences = CONVENIENCE_WRITES.filter((path) => !writable.some((w) => within(path, w)));
  const visible = layers(boundary.denyRead, [...boundary.allowRead, folder, scratch, own]);
  const { denyRead, allowRead } = libraryRules(visible, writable);
  return {
    denyRead: denyRead.map(literal),
    allowRead: allowRead.map(literal),
    allowWrite: writable,
    denyWrite: [...boundary.denyWrite, ...conveniences.filter((path) => existsSync(path))],
  };
}

/** Without this helper, the host's Unix sockets, such as Docker's, would be within reach. */
function unpackSeccompHelper(folder: string): string {
  const path = join(folder, "apply-seccomp");
  const packed: string = JSON.parse(seccompHelpers)[process.arch];
  Deno.writeFileSync(path, gunzipSync(Buffer.from(packed, "base64")), { mode: 0o700 });
  return path;
}

/** Allowing the network does not open this machine's own listeners, Moot's among them. */
async function isElsewhere(host: string): Promise<boolean> {
  const local = new BlockList();
  for (const [net, bits] of [["127.0.0.0", 8], ["0.0.0.0", 8], ["169.254.0.0", 16]] as const) {
    local.addSubnet(net, bits);
  }
  for (const [net, bits] of [["::", 127], ["fe80::", 10]] as const) {
    local.addSubnet(net, bits, "ipv6");
  }
  for (
    const { address, family } of Object.values(networkInterfaces()).flatMap((all) => all ?? [])
  ) {
    local.addAddress(address, family === "IPv6" ? "ipv6" : "ipv4");
  }
  const addresses = await lookup(host.replace(/^\[|\]$/g, ""), { all: true });
  return !addresses.some(({ address, family }) =>
    local.check(address, family === 6 ? "ipv6" : "ipv4")
  );
}
