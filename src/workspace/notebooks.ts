// A Jupyter notebook as git holds it under a filter such as nbstripout.
import * as z from "zod";
import { gitLine, type Repo } from "./git.ts";

const Metadata = z.record(z.string(), z.unknown());
const Notebook = z.looseObject({
  cells: z.array(z.looseObject({ metadata: Metadata.optional() })),
  metadata: Metadata.optional(),
});
type Notebook = z.infer<typeof Notebook>;

/** What nbstripout removes besides the outputs, unless it is told otherwise. */
const STRIPPED = [
  ...["signature", "widgets"].map((key) => `metadata.${key}`),
  ...["collapsed", "ExecuteTime", "execution", "heading_collapsed", "hidden", "scrolled"]
    .map((key) => `cell.metadata.${key}`),
];

/** Gives a notebook's text without what running it leaves behind, or null when it is not one. */
export type StripOutputs = (text: string) => string | null;

export async function outputStripper(repo: Repo): Promise<StripOutputs> {
  const extra = await gitLine(repo, ["config", "filter.nbstripout.extrakeys"]) ?? "";
  const keys = [...STRIPPED, ...extra.split(/\s+/).filter(Boolean)].map((key) => key.split("."));
  return (text) => {
    const notebook = parse(text);
    if (!notebook) return null;
    for (const key of keys) {
      if (key[0] !== "cell") remove(notebook, key);
      else for (const cell of notebook.cells) remove(cell, key.slice(1));
    }
    notebook.cells.forEach((cell, index) => {
      if ("id" in cell) cell.id = `${index}`;
      if ("execution_count" in cell) cell.execution_count = null;
      if ("outputs" in cell && !keepsOutput(notebook, cell.metadata)) cell.outputs = [];
    });
    return `${JSON.stringify(notebook, null, 1)}\n`;
  };
}

/** The parsed value itself, as zod's copy would have its keys in another order. */
function parse(text: string): Notebook | null {
  try {
    const value = JSON.parse(text);
    return Notebook.safeParse(value).success ? value : null;
  } catch {
    return null;
  }
}

function keepsOutput(notebook: Notebook, cell: Record<string, unknown> = {}): boolean {
  const tagged = Array.isArray(cell.tags) && cell.tags.includes("keep_output");
  return Boolean(cell.init_cell ?? cell.keep_output ?? (tagged || notebook.metadata?.keep_output));
}

function remove(value: unknown, [key, ...rest]: string[]): void {
  if (typeof value !== "object" || value === null || !Object.hasOwn(value, key)) return;
  if (rest.length) remove(Reflect.get(value, key), rest);
  else Reflect.deleteProperty(value, key);
}
