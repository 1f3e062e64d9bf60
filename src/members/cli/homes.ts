// A home for one session of a CLI: its history is its own, and its sign-in is the owner's. Tokens
// are never copied, as refreshing a copy would sign the owner out.
import { existsSync } from "node:fs";
import { copyFile, lstat, mkdir, symlink } from "node:fs/promises";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { minimalEnvironment } from "../../host/environment.ts";
import { ifMissing } from "../../lib/errors.ts";

export interface PrivateHome {
  env: Record<string, string>;
  /** To be called after each run. */
  settle?(): Promise<void>;
}

/** The sign-in, the variables that Codex loads, and an administrator's rules. */
const CODEX_SHARED = ["auth.json", ".env", "managed_config.toml"];

export async function codexHome(home: string): Promise<PrivateHome> {
  const owners = resolve(Deno.env.get("CODEX_HOME") || join(homedir(), ".codex"));
  const shared = CODEX_SHARED.filter((name) => existsSync(join(owners, name)));
  await mkdir(home);
  for (const name of shared) await symlink(join(owners, name), join(home, name));
  const link = join(home, "auth.json");
  return {
    env: { CODEX_HOME: home },
    // Codex writes a refreshed token through the link. A version that replaced it must not lose one.
    async settle() {
      const info = await lstat(link).catch(ifMissing);
      if (!shared.includes("auth.json") || !info?.isFile()) return;
      await copyFile(link, join(owners, "auth.json"));
      await Deno.remove(link);
      await symlink(join(owners, "auth.json"), link);
    },
  };
}

export async function claudeHome(home: string): Promise<PrivateHome> {
  const moved = Deno.env.get("CLAUDE_CONFIG_DIR") ?? "";
  await mkdir(home);
  // It names the account, and can hold an API key, which is never refreshed.
  await copyFile(join(moved || homedir(), ".claude.json"), join(home, ".claude.json"))
    .catch(ifMissing);
  return {
    env: {
      CLAUDE_CONFIG_DIR: home,
      // Where tokens are read, locked and refreshed. Empty is the default place.
      CLAUDE_SECURESTORAGE_CONFIG_DIR: minimalEnvironment().CLAUDE_SECURESTORAGE_CONFIG_DIR ??
        moved,
    },
  };
}
