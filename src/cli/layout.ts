// Sets members' and the owner's words behind a margin, so that they cannot pass for Moot's own.
import { dim, isLiveTerminal } from "./terminal.ts";

const MARGIN_WIDTH = 2;

export interface Layout {
  /** Stands before each line of a member's or the owner's prose. */
  margin: string;
  linesOf(text: string): string[];
}

/** A terminal would wrap a long line to its left edge, where the rest could pass for Moot's. */
export async function layoutOf(stream: typeof Deno.stdout): Promise<Layout> {
  if (!isLiveTerminal(stream)) return { margin: ">", linesOf: (text) => text.split("\n") };
  const { default: wrap } = await import("wrap-ansi");
  const width = Math.max(1, (Deno.consoleSize().columns || 100) - MARGIN_WIDTH);
  return {
    margin: dim("│"),
    linesOf: (text) =>
      text.replaceAll("\t", "    ").split("\n").flatMap((line) => {
        const [first, ...rest] = wrap(line, width, { hard: true, trim: false }).split("\n");
        return [first, ...rest.map((each) => each.trimStart())];
      }),
  };
}

export const setApart = (prose: string, { margin, linesOf }: Layout): string =>
  linesOf(prose).map((line) => line ? `${margin} ${line}` : margin).join("\n");
