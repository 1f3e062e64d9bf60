import { Refusal } from "../rules/refusal.ts";

/** Four bytes for each character of the longest brief, and some to spare. */
const MAX_BYTES = 500_000;

/** An argument's text. `-` is standard input. */
export async function textFrom(argument: string): Promise<string> {
  if (argument !== "-") return argument;
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  let size = 0;
  for await (const chunk of Deno.stdin.readable) {
    if ((size += chunk.length) > MAX_BYTES) {
      throw new Refusal(
        "too-large",
        "The text is over 100,000 characters. Attach it as a document.",
      );
    }
    chunks.push(chunk);
  }
  return new Blob(chunks).text();
}
