import { Refusal } from "../rules/core/refusal.ts";

/** Four bytes for each character of the longest brief, and some to spare. */
const MAX_BYTES = 500_000;

/** UTF-8, or UTF-16 where the bytes say so, as Windows PowerShell writes it. */
export async function decode(bytes: Uint8Array): Promise<string> {
  const { legacyHookDecode } = await import("@exodus/bytes/encoding-lite.js");
  return legacyHookDecode(bytes);
}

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
  const bytes = await new Blob(chunks).bytes();
  const text = await decode(bytes);
  const { isUtf8 } = await import("node:buffer");
  if (text.includes("\0") || (text.includes("\ufffd") && !isUtf8(bytes))) {
    throw new Refusal(
      "invalid",
      "Standard input is not UTF-8 text. Save it as UTF-8, or attach it as a document.",
    );
  }
  return text;
}
