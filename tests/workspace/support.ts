import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { sandboxLack } from "../../src/workspace/sandbox.ts";
import { ROOT } from "../support/moot.ts";
import { scratchFolder } from "../support/repo.ts";

// The sandbox helper is a child of the running program, which here would be the test file.
Object.defineProperty(Deno, "mainModule", {
  value: pathToFileURL(join(ROOT, "dist/moot.js")).href,
});

export const SANDBOX = { sandbox: sandboxLack() === null };

/** A data folder, a meeting's folder in it, and a place for a project. Use with `await using`. */
export async function scratchSite() {
  const folder = await scratchFolder();
  const dataDir = join(folder.path, "data");
  const meetingFolder = join(dataDir, "meetings/m1");
  mkdirSync(meetingFolder, { recursive: true });
  return { ...folder, dataDir, meetingFolder, project: join(folder.path, "shop") };
}

/** A loopback listener that counts its visitors. Use with `await using`. */
export function listener() {
  let visits = 0;
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, () => {
    visits++;
    return new Response("reached");
  });
  const { port } = server.addr;
  return { port, visits: () => visits, [Symbol.asyncDispose]: () => server.shutdown() };
}
