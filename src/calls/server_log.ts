// Writes to the server's log, which a background server also has open as its standard error.
import { serverLog } from "../host/server_file.ts";
import { printable } from "../lib/text.ts";

const MOST_BYTES = 1_000_000;

export class ServerLog {
  #echo: ((line: string) => void) | undefined;
  #path: string;

  constructor(dataDir: string) {
    this.#path = serverLog(dataDir);
  }

  /** For a server in the foreground: the log and the terminal each get what the other does. */
  joinConsole(): Disposable {
    const { error } = console;
    const { format } = process.getBuiltinModule("node:util");
    this.#echo = error;
    console.error = (...words) => this.write(format(...words));
    return { [Symbol.dispose]: () => void (console.error = error) };
  }

  /** Never throws: a full disk must not end a meeting by way of its log. */
  write(text: string): void {
    const line = `${new Date().toISOString()} ${printable(text)}`;
    this.#echo?.(line);
    try {
      Deno.writeTextFileSync(this.#path, `${line}\n`, { append: true, mode: 0o600 });
      if (Deno.statSync(this.#path).size <= MOST_BYTES) return;
      const newer = new TextDecoder().decode(Deno.readFileSync(this.#path).slice(-MOST_BYTES / 2));
      this.#rewrite(newer.split("\n").slice(1));
    } catch { /* There is nowhere left to say so. */ }
  }

  lines(): string[] {
    try {
      return Deno.readTextFileSync(this.#path).split("\n").filter(Boolean);
    } catch (error) {
      if (error instanceof Deno.errors.NotFound) return [];
      throw error;
    }
  }

  removeLinesWith(text: string): void {
    const lines = this.lines();
    const kept = lines.filter((line) => !line.includes(text));
    if (kept.length < lines.length) this.#rewrite(kept);
  }

  /** In place, so that standard error goes on reaching the same file. */
  #rewrite(lines: string[]): void {
    Deno.writeTextFileSync(this.#path, lines.filter(Boolean).map((line) => `${line}\n`).join(""));
  }
}
