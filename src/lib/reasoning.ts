// Tells a model's reasoning from its answer, where the server has left both in one text.

interface Markers {
  open: RegExp;
  close: RegExp;
}

/** Patterns as families' chat templates have them. */
const MARKERS: Markers[] = [
  // DeepSeek, Qwen, GLM, Seed, EXAONE, and tags that models take up unasked
  {
    open: /<(?:\w{1,9}:)?(?:think(?:ing)?|thoughts?|reasoning|scratchpad)>/gi,
    close: /<\/(?:\w{1,9}:)?(?:think(?:ing)?|thoughts?|reasoning|scratchpad)>/gi,
  },
  // Mistral
  { open: /\[THINK\]/gi, close: /\[\/THINK\]/gi },
  // gpt-oss
  {
    open: /(?:<\|start\|>assistant)?<\|channel\|>(?:analysis|commentary)/g,
    close: /<\|end\|>|(?=<\|channel\|>final)/g,
  },
  // Gemma
  { open: /<\|channel>thought/g, close: /<channel\|>/g },
  // Kimi
  { open: /◁think▷/g, close: /◁\/think▷/g },
  // Command
  { open: /<\|START_THINKING\|>/g, close: /<\|END_THINKING\|>/g },
  // OpenThinker
  { open: /<\|begin_of_thought\|>/g, close: /<\|end_of_thought\|>/g },
  // Apertus
  { open: /<\|inner_prefix\|>/g, close: /<\|inner_suffix\|>/g },
];

/** Some chat templates open the reasoning themselves, so that only its end is in the reply. */
const LONE_END =
  /(?:<\/(?:\w{1,9}:)?think>|\[\/THINK\])[ \t]*(?:\n|$)|(?<=[.!?\n])(?:<\/think>|\[\/THINK\])/i;

const ANSWER_START =
  /^(?:(?:<\|start\|>assistant)?<\|channel\|>final[^\n]{0,30}?<\|message\|>|<\|(?:START_RESPONSE|begin_of_solution)\|>)/;
const ANSWER_END = /(?:<\|\w{1,30}\|>|<\/s>|<end_of_turn>)$/;
const ANSWER_IN_TAGS = /^<(answer|response)>([^]*?)(?:<\/\1>)?$/;

const MARKER_LENGTH = 60;

function afterLeadingReasoning(text: string): string {
  let rest = text;
  while (true) {
    const head = rest.slice(0, MARKER_LENGTH);
    const markers = MARKERS.find(({ open }) => head.search(open) === 0);
    if (!markers) return rest;
    rest = rest.slice(endOfReasoning(markers, rest)).trimStart();
  }
}

/** Reasoning under `<thinking>` may mention `</think>`, so a tag is closed only by its own name. */
function endOfReasoning({ close }: Markers, text: string): number {
  const tag = /^<([\w:]+)>/.exec(text)?.[1];
  const [end] = text.matchAll(tag ? new RegExp(`</${tag}>`, "gi") : close);
  return end ? end.index + end[0].length : text.length;
}

function afterLoneEnd(text: string): string {
  const end = LONE_END.exec(text);
  if (!end) return text;
  const before = text.slice(0, end.index);
  const quoted = MARKERS.some(({ open }) => before.search(open) >= 0) ||
    before.split("```").length % 2 === 0;
  return quoted ? text : text.slice(end.index + end[0].length).trimStart();
}

/** Reasoning counts only where it leads the reply. A marker quoted further on is part of the answer. */
export function withoutReasoning(reply: string): string {
  const text = reply.replace(/\r\n?/g, "\n").trim();
  const rest = afterLeadingReasoning(text);
  const answer = rest === text ? afterLoneEnd(text) : rest;
  const bare = answer.replace(ANSWER_START, "").replace(ANSWER_END, "").trim();
  return answer === text ? bare : bare.replace(ANSWER_IN_TAGS, "$2").trim();
}

/** Whether what lies between two texts is within reasoning that began after the answer did. */
export function withinReasoning(before: string, after: string): boolean {
  return MARKERS.some(({ open, close }) => {
    const start = [...before.matchAll(open)].at(-1);
    if (!start) return false;
    const inside = before.slice(start.index + start[0].length);
    if (inside.search(close) >= 0) return false;
    // A marker that is never closed may be a mere mention, unless a line begins or ends with it.
    return after.search(close) >= 0 || before[start.index - 1] === "\n" ||
      /^[ \t]*(\n|$)/.test(inside);
  });
}

/** Whether a streamed text is so far only the beginning of a marker. */
export const isPartOfMarker = (text: string): boolean =>
  /^(?:<[\w:|]*|◁\w*|\[[A-Z]*|<\|(?:start|channel)\S*)$/.test(text);
