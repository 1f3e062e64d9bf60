// The fields that every result has. docs/results.md is made from these schemas' descriptions.
import * as z from "zod";
import { STATUSES } from "../rules/core/log.ts";
import { UsageResult } from "./usage_result.ts";

export const CommonResult = z.object({
  id: z.string().describe("What other commands take as ID"),
  title: z.string().describe("Its name in the history"),
  status: z.enum(STATUSES).describe(
    "`limited` has reached a limit, `cancelled` was stopped, and `interrupted` lost its server",
  ),
  url: z.string().describe("Its page in the web app"),
  calls: z.number().describe("Model calls, in the latest session"),
  usage: UsageResult.describe("What those calls used"),
  digest: z.string().describe("The record's hash, for `moot verify --digest`"),
});
