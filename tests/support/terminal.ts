// A real pseudo-terminal, and an emulator that shows what a person would see on it.
import { spawn } from "node:child_process";
import { once } from "node:events";
import xterm from "@xterm/headless";
import { until } from "./moot.ts";
import { hasProgram } from "./project.ts";

export const TERMINAL = { python3: hasProgram("python3") };
export const COLUMNS = 70;
const ROWS = 50;

/** Deno cannot open a pseudo-terminal, so Python relays between one and its own pipes. */
const RELAY = "import os, pty, sys; sys.exit(os.waitstatus_to_exitcode(pty.spawn(sys.argv[1:])))";

/** Use with `await using`. Runs a program with a terminal as its input and output. */
export function openTerminal({ command, args }, { env, cwd }) {
  const sized = ["sh", "-c", `stty cols ${COLUMNS} rows ${ROWS}; exec "$@"`, "sh"];
  const child = spawn("python3", ["-c", RELAY, ...sized, command, ...args], {
    cwd,
    env: { TERM: "xterm-256color", LANG: "C.UTF-8", ...env },
  });
  const emulator = new xterm.Terminal({ cols: COLUMNS, rows: ROWS, allowProposedApi: true });
  let written = "";
  child.stdout.setEncoding("utf8").on("data", (text) => {
    written += text;
    emulator.write(text);
  });
  const type = (keys) => void child.stdin.write(keys);
  child.stdin.on("error", () => {}); // The program may end before it has read all of its input.
  emulator.onData(type); // Shells ask the terminal about itself.
  const exit = once(child, "close").then(async ([code]) => {
    await new Promise((done) => emulator.write("", done));
    return code;
  });
  /** The screen and all that has scrolled off it. A line that wrapped is one line. */
  function screen() {
    const { active } = emulator.buffer;
    const rows = Array.from({ length: active.length }, (_, at) => active.getLine(at));
    return rows.map((row) => (row.isWrapped ? "" : "\n") + row.translateToString(true)).join("")
      .trim();
  }
  return {
    type,
    exit,
    screen,
    /** All that the program wrote, with escape codes and text since erased. */
    written: () => written,
    shows: (pattern) =>
      until(() => pattern.test(screen())).catch(() => {
        throw new Error(`The terminal never showed ${pattern}:\n${screen()}`);
      }),
    async [Symbol.asyncDispose]() {
      child.kill();
      await exit;
      emulator.dispose();
    },
  };
}
