// From a chat's messages to a brief and the files that go with it.
import words from "../../../data/prompts/conversation.json" with { type: "json" };
import { refuseOverLimits } from "../../contract/document_limits.ts";
import { fill } from "../../prompts/markup.ts";
import { MAX_TEXT } from "../../rules/core/defaults.ts";
import { ChatFailure } from "./failure.ts";
import { type ChatMessage, type ChatPart, tooLong } from "./request.ts";

/** A brief is sent whole. Past this, earlier messages are a document, which is fitted to each member. */
const MAX_INLINE = 20_000;
const MAX_EARLIER = 1_000_000;
const EARLIER_FILE = "earlier-messages.txt";

interface ChatFile {
  name: string;
  bytes: Uint8Array<ArrayBuffer>;
}

export interface ChatBrief {
  brief: string;
  files: ChatFile[];
}

const invalid = (message: string): ChatFailure =>
  new ChatFailure(400, "invalid_value", message, "messages");

/** Every line is marked, so that no message can pose as another. */
const quote = (heading: string, text: string): string => `${heading}\n${text.replace(/^/gm, "> ")}`;

function decode(name: string, dataUrl: string): ChatFile {
  try {
    return { name, bytes: Uint8Array.fromBase64(dataUrl.slice(dataUrl.indexOf(",") + 1)) };
  } catch {
    throw invalid(`${name} is not valid base64.`);
  }
}

export function conversationOf(messages: ChatMessage[]): ChatBrief {
  const byUrl = new Map<string, ChatFile>();

  function attach(url: string, given?: string | null): string {
    const [, kind = "file", extension = "bin"] = /^data:(image)?\w*\/(\w+)/i.exec(url) ?? [];
    const file = byUrl.get(url) ?? decode(given || `${kind}-${byUrl.size + 1}.${extension}`, url);
    byUrl.set(url, file);
    refuseOverLimits([...byUrl.values()].map(({ bytes }) => bytes.length));
    return fill(words.file, { name: file.name });
  }

  function textOf(part: ChatPart): string {
    if (part.type === "image_url") return attach(part.image_url.url);
    if (part.type === "file") return attach(part.file.file_data, part.file.filename);
    return part.type === "text" ? part.text : part.refusal;
  }

  const instructions: string[] = [];
  const turns: { role: "user" | "assistant"; text: string }[] = [];
  for (const { role, content } of messages) {
    const text = content.map(textOf).join("\n\n").replace(/\r\n?/g, "\n").trim().toWellFormed();
    if (role === "user" || role === "assistant") turns.push({ role, text });
    else if (text) instructions.push(text);
  }
  const latest = turns.pop();
  if (latest?.role !== "user" || !latest.text) {
    throw invalid("The conversation must end with a user's message that is not empty.");
  }
  if (turns.reduce((sum, { text }) => sum + text.length, 0) > MAX_EARLIER) {
    throw tooLong("The earlier messages may have 1,000,000 characters together.");
  }

  const files = [...byUrl.values()];
  const earlier = turns.map(({ role, text }) => quote(words[role], text)).join("\n\n");
  // The question goes first, as a meeting takes its title from the start of its brief.
  const parts = [latest.text];
  if (earlier.length > MAX_INLINE) {
    parts.push(fill(words.attached, { name: EARLIER_FILE }));
    files.unshift({ name: EARLIER_FILE, bytes: new TextEncoder().encode(earlier) });
  } else if (earlier) parts.push(words.earlier, earlier);
  if (instructions.length) parts.push(`${words.instructions}\n${instructions.join("\n\n")}`);
  const brief = parts.join("\n\n");
  if (brief.length > MAX_TEXT) {
    throw tooLong(
      "The latest message, the system messages and any short history may have 100,000 characters together.",
    );
  }
  return { brief, files };
}
