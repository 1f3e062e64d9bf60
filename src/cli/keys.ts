// A key comes from a variable, standard input or a hidden prompt, and never from an argument.
import { messageOf } from "../lib/errors.ts";
import { Refusal } from "../rules/core/refusal.ts";
import type { Flags, Values } from "./command.ts";
import { textFrom } from "./input.ts";
import { write } from "./terminal.ts";

export const KEY_FLAGS = {
  "key-env": { value: "VAR", help: "Take the key from this variable" },
  "key-stdin": { help: "Take the key from standard input, or ask for it unseen" },
} as const satisfies Flags;

export async function keyFrom(flags: Values<typeof KEY_FLAGS>): Promise<string | undefined> {
  const variable = flags["key-env"];
  if (variable !== undefined && flags["key-stdin"]) {
    throw new Refusal("invalid", "Give --key-env or --key-stdin, not both.");
  }
  if (variable !== undefined) return keyInVariable(variable);
  if (!flags["key-stdin"]) return undefined;
  const key = Deno.stdin.isTerminal() ? askUnseen("Key: ") : await textFrom("-");
  if (key.trim()) return key;
  throw new Refusal("invalid", "No key was given on standard input.");
}

function keyInVariable(variable: string): string {
  const key = /^\w+$/.test(variable) && Deno.env.get(variable)?.trim();
  if (key) return key;
  // What does not look like a variable's name may be the key itself, so it is not repeated.
  const message = /^[A-Z_][A-Z\d_]{0,39}$/.test(variable)
    ? `${variable} is not set in this shell. Export it, or use --key-stdin.`
    : "--key-env takes the name of a variable that is set, without a $, and not the key itself.";
  throw new Refusal("invalid", message);
}

export async function readEnvFile(file: string): Promise<Record<string, string | undefined>> {
  const bytes = await Deno.readFile(file).catch((error) => {
    throw new Refusal("invalid", `Cannot read ${file}: ${messageOf(error)}`);
  });
  // Windows PowerShell's `>` writes UTF-16.
  const text = new TextDecoder(bytes[0] === 0xff ? "utf-16le" : "utf-8").decode(bytes);
  return process.getBuiltinModule("node:util").parseEnv(text.replace(/\r\n?/g, "\n"));
}

const INTERRUPT = "\x03";
const END_OF_INPUT = "\x04";
const ERASE = ["\x7f", "\b"];

/** One line from the terminal, with no echo. */
export function askUnseen(question: string): string {
  Deno.stdin.setRaw(true);
  write(Deno.stderr, question);
  const buffer = new Uint8Array(1024);
  let line = "";
  try {
    while (true) {
      const typed = new TextDecoder().decode(buffer.subarray(0, Deno.stdin.readSync(buffer) ?? 0));
      for (const letter of typed || END_OF_INPUT) {
        if (letter === INTERRUPT) throw new Refusal("invalid", "Nothing was changed.");
        if (["\r", "\n", END_OF_INPUT].includes(letter)) return line;
        line = ERASE.includes(letter) ? line.slice(0, -1) : line + letter;
      }
    }
  } finally {
    Deno.stdin.setRaw(false);
    write(Deno.stderr, "\n");
  }
}
