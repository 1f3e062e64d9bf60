// What every request passes before it reaches a route, and how a failure is answered.
import type { Context, MiddlewareHandler } from "hono";
import { bodyLimit } from "hono/body-limit";
import { HTTPException } from "hono/http-exception";
import { secureHeaders } from "hono/secure-headers";
import { MAX_QUESTION_FILE_BYTES, QUESTION_FILE_LIMIT } from "../contract/eval_limits.ts";
import { Refusal } from "../rules/core/refusal.ts";
import type { Env } from "./context.ts";
import { HTTP_STATUS } from "./statuses.ts";

const MAX_BODY_BYTES = 1024 * 1024;
const MAX_PAIRING_BYTES = 1024;

export function answerFailure(error: Error, c: Context<Env>): Response {
  if (error instanceof Refusal) {
    const { code, message, details, remedies } = error;
    if (details?.retryAfter) c.header("retry-after", `${details.retryAfter}`);
    return c.json({ error: { code, message, details, remedies } }, HTTP_STATUS[code]);
  }
  if (error instanceof HTTPException) {
    return c.json({ error: { code: "invalid", message: error.message } }, error.status);
  }
  console.error(error);
  return c.json({ error: { code: "unavailable", message: `Moot failed: ${error.message}` } }, 500);
}

export const safeHeaders: MiddlewareHandler<Env> = secureHeaders({
  contentSecurityPolicy: {
    defaultSrc: ["'none'"],
    scriptSrc: ["'self'"],
    styleSrc: ["'self'"],
    connectSrc: ["'self'"],
    imgSrc: ["'self'", "data:"],
    fontSrc: ["'self'", "data:"],
    baseUri: ["'none'"],
    formAction: ["'none'"],
    frameAncestors: ["'none'"],
  },
  // It would bind every other port of this host to HTTPS.
  strictTransportSecurity: false,
});

export const ownSiteOnly: MiddlewareHandler<Env> = async (c, next) => {
  const { access } = c.env;
  const url = new URL(c.req.url);
  // HTTP/2 has no Host header: its authority is in the URL.
  const site = URL.parse(`http://${c.req.header("host") ?? url.host}`);
  if (!site || !access.answersTo(site.hostname)) {
    const remedy = access.overLan ? ", or add this name with --lan-host" : "";
    throw new Refusal(
      "forbidden",
      `That Host is not this server's. Use the address that Moot printed${remedy}.`,
    );
  }
  const origin = c.req.header("origin") ?? url.origin;
  const throughTunnel = access.overLan && origin === `https://${url.host}`;
  if (origin !== url.origin && !throughTunnel) {
    throw new Refusal("forbidden", "Requests from other sites are refused.");
  }
  await next();
};

const isPost = (c: Context<Env>, path: string): boolean =>
  c.req.method === "POST" && c.req.path === path;

export const bearerOf = (c: Context<Env>): string =>
  /^Bearer (.+)$/i.exec(c.req.header("authorization") ?? "")?.[1] ?? "";

export const signedInOnly: MiddlewareHandler<Env> = async (c, next) => {
  c.header("cache-control", "no-store");
  if (isPost(c, "/api/pair")) return await next();
  c.set("caller", c.env.access.identify(bearerOf(c), c.env.remoteAddress));
  using _use = c.env.lifetime.use();
  await next();
};

/** A caller that loses its access can neither finish sending a request nor read a late answer. */
export const untilCutOff: MiddlewareHandler<Env> = async (c, next) => {
  const caller = c.get("caller");
  const signal = (caller?.device ?? caller?.key)?.cutOff;
  const { raw } = c.req;
  if (signal && raw.body) {
    const body = raw.body.pipeThrough(new TransformStream(), { signal, preventCancel: true });
    c.req.raw = new Request(raw, { body });
  }
  await next();
  // A device that signs itself out is still told that it has.
  if (!c.req.path.startsWith("/api/lan")) signal?.throwIfAborted();
};

export const limitTo = (maxSize: number, message: string): MiddlewareHandler<Env> =>
  bodyLimit({
    maxSize,
    onError() {
      throw new Refusal("too-large", message);
    },
  });
const limitPairing = limitTo(MAX_PAIRING_BYTES, "A pairing request may be 1 KB. Shorten the name.");
const limitBody = limitTo(
  MAX_BODY_BYTES,
  "The request is over 1 MB. Attach long text as a document.",
);
/** Base64 takes a third more room. */
const limitEval = limitTo(MAX_BODY_BYTES + MAX_QUESTION_FILE_BYTES * 4 / 3, QUESTION_FILE_LIMIT);

export const smallBody: MiddlewareHandler<Env> = (c, next) => {
  if (isPost(c, "/api/documents")) return next(); // Streamed, under a limit of its own.
  if (isPost(c, "/api/evals") || isPost(c, "/api/evals/preview")) return limitEval(c, next);
  return (isPost(c, "/api/pair") ? limitPairing : limitBody)(c, next);
};
