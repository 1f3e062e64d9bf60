// Claude Code's flags. It always starts in an empty folder, so that it neither reads a repository's
// settings nor litters it.
import { shellQuote } from "../../lib/text.ts";
import { writes } from "../../rules/core/levels.ts";
import { exportLines, holds, libraryRules } from "../layers.ts";
import type { Boundary } from "../member.ts";
import { rulePattern } from "./claude_rules.ts";
import { confinement, SIGN_IN_VARIABLES } from "./confinement.ts";
import type { Launch, Workdir } from "./program.ts";

export const PRINT = [
  ...["--print", "--output-format", "stream-json", "--verbose", "--include-partial-messages"],
  ...["--safe-mode", "--strict-mcp-config", "--disable-slash-commands"],
  ...["--permission-prompts", "none"],
];

export const UNSAVED = "--no-session-persistence";

export const ENVIRONMENT = {
  // Without this, `@/path` in a peer's text sends that file to the model, even with no tools.
  CLAUDE_CODE_DISABLE_ATTACHMENTS: "1",
  // By default it retries for three minutes. The engine owns the waiting.
  CLAUDE_CODE_MAX_RETRIES: "2",
  // No other model ever stands in for a member.
  CLAUDE_CODE_NO_MODEL_FALLBACK: "1",
  CLAUDE_CODE_DISABLE_REFUSAL_FALLBACK: "1",
  // Every command goes through the sandbox that the canaries measure, and ends with the turn.
  CLAUDE_CODE_DISABLE_IN_PROCESS_SHELL_READS: "1",
  CLAUDE_CODE_DISABLE_BACKGROUND_TASKS: "1",
  CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
  CLAUDE_BASH_MAINTAIN_PROJECT_WORKING_DIR: "1",
};

export async function claudeLaunch(
  workdir: Workdir,
  boundary: Boundary | undefined,
  research: boolean,
): Promise<Launch> {
  const edits = boundary && writes(boundary.level);
  const unasked = [...boundary?.shell ? ["Bash"] : [], ...research ? ["WebSearch"] : []];
  const files = [...boundary ? ["Read", "Glob", "Grep"] : [], ...edits ? ["Edit", "Write"] : []];
  const tools = [...unasked, ...files];
  const unconfined = boundary?.level === "full-access";
  // An allowed file tool reaches every path. Skipping permissions outright is refused to root.
  const allowed = unconfined ? tools : unasked;
  const settings = boundary && !unconfined ? confine(workdir, boundary) : {};
  const enter = boundary && `cd ${shellQuote(boundary.folder)}\n${exportLines(boundary.env)}\n`;
  return {
    args: [
      ...PRINT,
      // --restricted would shut the file tools out of a folder that has not been added.
      ...unconfined || (boundary && !edits) ? ["--setting-sources", ""] : ["--restricted"],
      ...["--tools", tools.join(), "--allowedTools", allowed.join()],
      ...["--permission-mode", edits ? "acceptEdits" : "dontAsk"],
      ...["--settings", await workdir.file("settings.json", JSON.stringify(settings))],
      // It writes in an added folder's .claude, so one that is only read is opened by a rule instead.
      ...edits ? ["--add-dir", boundary.folder, boundary.scratch] : [],
    ],
    env: {
      ...ENVIRONMENT,
      CLAUDE_CODE_TMPDIR: workdir.tmp,
      // Run before each command.
      ...enter && { CLAUDE_ENV_FILE: await workdir.file("enter.sh", enter) },
    },
  };
}

/** The sandbox covers only commands. The file tools obey permission rules. */
function confine(workdir: Workdir, boundary: Boundary): Record<string, unknown> {
  const { folder, scratch, level, network, shell } = boundary;
  const { hidden, open, frozen: write } = confinement(workdir, boundary);
  const pattern = (path: string): string => rulePattern(Deno.build.os, path);
  const rule = (tool: string) => (path: string): string => `${tool}(${pattern(path)})`;
  // The file tools reach no neighbouring folder anyway, and a denial would beat the allowance.
  const unreadable = hidden.filter((path) => !open.some((inner) => holds(path, inner)));
  const writable = [workdir.empty, workdir.tmp, scratch, ...writes(level) ? [folder] : []];
  return {
    permissions: {
      allow: [folder, scratch].map((own) => `Read(${pattern(own)}/**)`),
      deny: [...unreadable.map(rule("Read")), ...[...unreadable, ...write].map(rule("Edit"))],
    },
    sandbox: {
      enabled: shell,
      failIfUnavailable: shell,
      allowUnsandboxedCommands: false,
      filesystem: {
        ...libraryRules({ hidden, open }, writable),
        allowWrite: [scratch],
        denyWrite: level === "read-only" ? [folder, ...write] : write,
      },
      network: { allowedDomains: network ? ["*"] : [] },
      credentials: { envVars: SIGN_IN_VARIABLES.map((name) => ({ name, mode: "deny" })) },
    },
  };
}
