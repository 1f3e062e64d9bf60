import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { join } from "node:path";
import { mootInvocation } from "../support/moot.ts";

/** The SDK's client on `moot mcp`. Use with `await using`. A refusal comes back as `{ error }`. */
export async function agentOf(moot, cwd = moot.cwd) {
  const client = new Client({ name: "test", version: "1" });
  await client.connect(
    new StdioClientTransport({ ...mootInvocation(["mcp"]), env: moot.env, cwd }),
  );
  return {
    client,
    async call(name, input = {}, options) {
      const result = await client.callTool({ name, arguments: input }, options);
      return result.isError ? { error: result.content[0].text } : result.structuredContent;
    },
    [Symbol.asyncDispose]: () => client.close(),
  };
}

/** An environment in which `moot` is a command, as it is once installed. */
export function withMootOnPath(moot) {
  const { command, args } = mootInvocation([]);
  const folder = join(moot.root, "bin");
  const words = [command, ...args].map((word) => `'${word}'`).join(" ");
  const { DENO_DIR, MOOT_DATA_DIR } = moot.env;
  const script = `#!/bin/sh
export PORT=0 DENO_DIR='${DENO_DIR}' MOOT_DATA_DIR='${MOOT_DATA_DIR}'
exec ${words} "$@"`;
  Deno.mkdirSync(folder, { recursive: true });
  Deno.writeTextFileSync(join(folder, "moot"), script, { mode: 0o755 });
  return { ...moot.env, PATH: `${folder}:${moot.env.PATH}` };
}

export const GUIDE = Deno.readTextFileSync(new URL("../../docs/agents.md", import.meta.url));
