// What every request passes before it reaches a route, and how a failure is answered.
import type { Context, MiddlewareHandler } from "hono";
import { bodyLimit } from "hono/body-limit";
import { HTTPException } from "hono/http-exception";
import { secureHeaders } from "hono/secure-headers";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import { Refusal, type RefusalCode } from "../rules/refusal.ts";
import type { Env } from "./context.ts";

const MAX_BODY_BYTES = 1024 * 1024;

const STATUS: Record<RefusalCode, ContentfulStatusCode> = {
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

export function answerFailure(error: Error, c: Context<Env>): Response {
  if (error instanceof Refusal) {
    const { code, message, details } = error;
    return c.json({ error: { code, message, details } }, STATUS[code]);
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
  const site = URL.parse(`http://${c.req.header("host")}`);
  if (!site || !c.env.access.answersTo(site.hostname)) {
    throw new Refusal(
      "forbidden",
      "That Host is not this server's. Use the address that Moot printed.",
    );
  }
  const origin = c.req.header("origin");
  if (origin !== undefined && origin !== new URL(c.req.url).origin) {
    throw new Refusal("forbidden", "Requests from other sites are refused.");
  }
  await next();
};

export const signedIn: MiddlewareHandler<Env> = async (c, next) => {
  const secret = /^Bearer (.+)$/i.exec(c.req.header("authorization") ?? "")?.[1];
  const caller = secret && c.env.access.identify(secret);
  if (!caller) {
    throw new Refusal("unauthorized", "Not signed in. Run `moot open` for a sign-in link.");
  }
  c.set("caller", caller);
  c.header("cache-control", "no-store");
  using _use = c.env.lifetime.use();
  await next();
};

const limitBody: MiddlewareHandler<Env> = bodyLimit({
  maxSize: MAX_BODY_BYTES,
  onError() {
    throw new Refusal("too-large", "The request is over 1 MB. Attach long text as a document.");
  },
});

/** An upload is streamed, and keeps to a limit of its own. */
export const smallBody: MiddlewareHandler<Env> = (c, next) =>
  c.req.method === "POST" && c.req.path === "/api/documents" ? next() : limitBody(c, next);
