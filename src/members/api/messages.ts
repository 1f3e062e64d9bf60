// Lays a prompt out as messages, with cache breakpoints where the provider needs them.
import type { FilePart, ModelMessage, TextPart } from "ai";
import { materialsEnd, type Prompt, promptBody } from "../../prompts/prompt.ts";
import type { LoadedImage } from "../image_data.ts";
import type { CachePlan } from "../member.ts";
import type { Dialect } from "./dialects.ts";

/** How far Anthropic looks back from a breakpoint for a prefix that it has cached. */
const LOOK_BACK = 20;

/** `later` is the tool loop so far. */
export function messagesOf(
  prompt: Prompt,
  images: LoadedImage[],
  later: ModelMessage[],
  breakpoint: Dialect["breakpoint"],
  cache?: CachePlan,
): ModelMessage[] {
  const pictures = images.flatMap(({ label, base64, mediaType }): (TextPart | FilePart)[] => [
    { type: "text", text: label },
    { type: "file", mediaType, data: base64 },
  ]);
  if (!breakpoint) {
    const text = promptBody(prompt);
    return [
      { role: "user", content: images.length ? [...pictures, { type: "text", text }] : text },
      ...later,
    ];
  }
  const isFew = breakpoint.on === "a few blocks";
  const marked = isFew ? fewBreakpoints(prompt.blocks.slice(0, cache?.blocks)) : undefined;
  const mark = cache?.lifetime === "1h" && breakpoint.hourMark || breakpoint.mark;
  const stable = prompt.blocks.map((block, index): TextPart => ({
    type: "text",
    text: `${block}\n\n`,
    providerOptions: marked?.includes(index) ?? true ? mark : undefined,
  }));
  const last = later.at(-1);
  return [
    { role: "user", content: [...pictures, ...stable, { type: "text", text: prompt.tail }] },
    ...isFew && last?.role === "tool" ? later.with(-1, markResults(last, breakpoint.mark)) : later,
  ];
}

/**
 * Three of the four allowed, leaving one for a tool loop: after the materials, which outlast any
 * shrinking of entries; after the last entry; and where that one's look-back ends.
 */
function fewBreakpoints(blocks: string[]): number[] {
  const last = blocks.length - 1;
  return [materialsEnd(blocks) - 1, last - LOOK_BACK, last];
}

function markResults(
  message: ModelMessage & { role: "tool" },
  providerOptions: TextPart["providerOptions"],
): ModelMessage {
  const content = message.content.map((part, index, all) =>
    index === all.length - 1 ? { ...part, providerOptions } : part
  );
  return { ...message, content };
}
