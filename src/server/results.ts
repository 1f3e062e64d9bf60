import type { Context } from "hono";
import { pathOf } from "../contract/history.ts";
import type { ReportContext } from "../reports/context.ts";
import { type Result, resultOf } from "../reports/results.ts";
import type { Proceeding } from "../rules/procedures.ts";
import type { Env } from "./context.ts";

export function reportContext(c: Context<Env>, id: string): ReportContext {
  const summary = c.env.app.catalog.resolve(id);
  const { title, pinned, project, tags } = summary;
  return {
    title,
    url: new URL(pathOf(summary), c.req.url).href,
    pin: pinned || project || tags.length ? { pinned, project: project || null, tags } : null,
  };
}

/** A proceeding as the API gives it. */
export const resultFor = (c: Context<Env>, state: Proceeding): Result =>
  resultOf(state, reportContext(c, state.id));

/** A track record changes as outcomes come in, so it is in no export. */
export async function resultWithTrackRecord(c: Context<Env>, state: Proceeding): Promise<Result> {
  const trackRecord = state.procedure === "jury" && await c.env.app.statistics.trackRecord(state);
  return { ...resultFor(c, state), ...trackRecord && { trackRecord } };
}
