// What a provider's own web search looked for and found, as it shows in a reply's stream.
import type { TextStreamPart, ToolSet } from "ai";
import * as z from "zod";
import type { Source } from "../../rules/core/call.ts";
import { type Credentials, scrub } from "./scrub.ts";
import type { ApiTarget } from "./vendors.ts";

type Part = TextStreamPart<ToolSet>;

/** The name that every provider's search goes by. */
export const SEARCH = "web_search";

const Query = z.union([
  z.object({ query: z.string() }).transform(({ query }) => query),
  z.object({ queries: z.array(z.string()) }).transform(({ queries }) => queries.join("; ")),
  z.object({ url: z.string() }).transform(({ url }) => url),
]);
const Action = z.object({ action: Query });
const Grounding = z.object({ webSearchQueries: z.array(z.string()) });

export function searchesIn(part: Part, { type }: ApiTarget): { query: string; failed: boolean }[] {
  if (type === "gemini") {
    const metadata = part.type === "finish-step" ? part.providerMetadata?.google : undefined;
    const queries = Grounding.safeParse(metadata?.groundingMetadata).data?.webSearchQueries ?? [];
    return queries.map((query) => ({ query, failed: false }));
  }
  if (part.type !== "tool-result" && part.type !== "tool-error" || !part.providerExecuted) {
    return [];
  }
  // Anthropic has the query in the tool's input; OpenAI and xAI have it in the output.
  const action = part.type === "tool-result" ? Action.safeParse(part.output).data : undefined;
  const query = Query.safeParse(part.input).data ?? action?.action ?? "";
  return [{ query, failed: part.type === "tool-error" }];
}

/** A search's results come as they are found, and the pages that a text cites at its end. */
export function sourcesIn(part: Part, credentials: Credentials): Source[] {
  const cited = part.type === "text-end" ? part.citations?.map(({ source }) => source) : undefined;
  return (cited ?? (part.type === "source" ? [part] : [])).flatMap((page) => {
    if (page.sourceType !== "url" || !/^https?:\/\//i.test(page.url)) return [];
    const date = page.providerMetadata?.anthropic?.pageAge;
    return {
      url: scrub(page.url, credentials),
      ...page.title && { title: scrub(page.title, credentials) },
      ...typeof date === "string" && { date: scrub(date, credentials) },
    };
  });
}
