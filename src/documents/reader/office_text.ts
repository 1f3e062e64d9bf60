// anydoc's own Markdown escapes punctuation and splits words by style, which would spoil quotes.
import type { Block, Document, Inline, List, Table } from "@firecrawl/anydoc-wasm";
import { section, tableRow, tickBox } from "./reading.ts";
import { withHiddenJoined } from "./run_format.ts";

/** Begins a note that is really a page's header or footer. */
export const MARGIN_NOTE = "[margin]";

const ROMAN = Object.entries({ c: 100, xc: 90, l: 50, xl: 40, x: 10, ix: 9, v: 5, iv: 4, i: 1 });

function roman(number: number): string {
  const next = ROMAN.find(([, value]) => value <= number);
  return next ? next[0] + roman(number - next[1]) : "";
}

/** Contracts refer to their clauses by these, so they are kept as the author sees them. */
function marker({ marker: kind, start }: List, index: number): string {
  const number = start + index;
  if (kind === "bullet") return "-";
  if (kind === "decimal" || number < 1 || number > 399) return `${number}.`;
  const letters = kind.endsWith("Roman")
    ? roman(number)
    : String.fromCharCode(97 + (number - 1) % 26).repeat(Math.ceil(number / 26));
  return `${kind.startsWith("upper") ? letters.toUpperCase() : letters}.`;
}

class Writer {
  pictures = 0;
  readonly noteMarks = new Map<Inline["noteId"], string>();

  constructor(readonly slides: boolean) {}

  blocks(blocks: Block[] = [], separator = "\n\n"): string {
    return blocks.map((block) => this.#block(block)).filter((text) => text.trim()).join(separator);
  }

  #block(block: Block): string {
    if (block.list) return this.#list(block.list);
    if (block.table) return this.#table(block.table);
    switch (block.kind) {
      case "heading": {
        const title = this.#inlines(block.content).trim();
        return title && `${"#".repeat(block.level ?? 1)} ${title}`;
      }
      case "blockQuote":
        return this.slides ? this.#speakerNotes(block.blocks) : this.blocks(block.blocks);
      default:
        return block.text ?? this.#inlines(block.content);
    }
  }

  /** A notes page ends with the placeholder for its slide's number. */
  #speakerNotes(blocks?: Block[]): string {
    const notes = this.blocks(blocks, "\n").replace(/^(\*|<\p{L}+>)$/gmu, "");
    return section("Speaker notes", [notes]).trim();
  }

  #list(list: List): string {
    return list.items.map((item, at) => {
      const text = this.blocks(item.blocks, "\n").replaceAll("\n", "\n  ");
      return text && `${item.markerLabel ?? marker(list, at)} ${text}`;
    }).filter(Boolean).join("\n");
  }

  #table({ grid, kind }: Table): string {
    const rows = grid.map((row) => row.map(({ cell }) => this.blocks(cell?.blocks)));
    if (kind === "layout") return rows.flat().filter(Boolean).join("\n\n");
    return rows.filter((row) => row.some(Boolean)).map(tableRow).join("\n");
  }

  #inlines(inlines: Inline[] = []): string {
    const text = inlines.map((inline) => this.#inline(inline)).join("");
    return withHiddenJoined(text.replaceAll("~~~~", ""));
  }

  #inline(inline: Inline): string {
    switch (inline.kind) {
      case "link": {
        const label = this.#inlines(inline.content);
        const { target } = inline;
        const worthShowing = target?.kind === "external" && !target.value.includes(label);
        return worthShowing ? `[${label}](${target.value})` : label;
      }
      case "image":
        this.pictures++;
        return inline.alt?.trim() ? `[Image: ${inline.alt.trim().replace(/\s+/g, " ")}]` : "";
      case "noteRef":
        return this.noteMarks.get(inline.noteId) ?? "";
      case "lineBreak":
        return "\n";
      case "checkbox":
        return `${tickBox(!!inline.checked)} `;
      default:
        return inline.style?.strike ? `~~${inline.text}~~` : inline.text ?? "";
    }
  }
}

export function documentText(
  document: Document,
  slides: boolean,
): { text: string; pictures: number } {
  const writer = new Writer(slides);
  const notes: string[] = [];
  const margins: string[] = [];
  for (const { id, blocks } of document.notes) {
    const note = writer.blocks(blocks, "\n").trim();
    if (note.includes(MARGIN_NOTE)) margins.push(note.replace(MARGIN_NOTE, ""));
    else if (note) {
      writer.noteMarks.set(id, `[^${notes.length + 1}]`);
      notes.push(`${writer.noteMarks.get(id)}: ${note}`);
    }
  }
  const text = writer.blocks(document.blocks) + section("Notes", notes) +
    section("Page headers and footers", margins);
  return { text, pictures: writer.pictures };
}
