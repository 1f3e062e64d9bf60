import type { ContentfulStatusCode } from "hono/utils/http-status";
import type { RefusalCode } from "../rules/core/refusal.ts";

export const HTTP_STATUS: Record<RefusalCode, ContentfulStatusCode> = {
  "invalid": 400,
  "unauthorized": 401,
  "forbidden": 403,
  "not-found": 404,
  "conflict": 409,
  "missing-key": 409,
  "needs-confirmation": 409,
  "nothing-to-review": 409,
  "too-large": 413,
  "too-many": 429,
  "unavailable": 503,
  "no-room": 507,
};
