// Everything under /v1: a council as a model, for tools that speak OpenAI's API.
import type { Context, MiddlewareHandler } from "hono";
import { MB } from "../../contract/document_limits.ts";
import { Refusal } from "../../rules/core/refusal.ts";
import { unknownKey } from "../api_keys.ts";
import { type Env, notJson, routes } from "../context.ts";
import { bearerOf, limitTo, untilCutOff } from "../guards.ts";
import { hashOf } from "../secrets.ts";
import { conversationOf } from "./conversation.ts";
import { ChatFailure } from "./failure.ts";
import { conveneModel, type CouncilModel, councilModels, findCouncilModel } from "./models.ts";
import { streamedReply, wholeReply } from "./reply.ts";
import { parseChatRequest } from "./request.ts";

export const isChatPath = (path: string): boolean => /^\/v1(\/|$)/.test(path);

export function answerChatFailure(error: Error, c: Context<Env>): Response {
  const { body, status, headers } = ChatFailure.from(error);
  return c.json(body, status, headers);
}

/** Whoever may use all of the API needs no key. */
const keyOrSignIn: MiddlewareHandler<Env> = async (c, next) => {
  const { access, keys, lifetime, remoteAddress } = c.env;
  c.header("cache-control", "no-store");
  const token = bearerOf(c);
  const key = access.overLan ? undefined : keys.identify(token);
  try {
    c.set("caller", key ? { token, key } : access.identify(token, remoteAddress));
  } catch {
    throw unknownKey();
  }
  using _use = lifetime.use();
  await next();
};

const listed = ({ name }: CouncilModel) => (
  { id: name, object: "model", created: 0, owned_by: "moot" }
);

async function complete(c: Context<Env>): Promise<Response> {
  const { app, completions } = c.env;
  const left = c.req.raw.signal;
  const text = await c.req.text();
  const request = parseChatRequest(await Promise.try(() => JSON.parse(text)).catch(notJson));
  const model = await findCouncilModel(app, request.model);
  const conversation = conversationOf(request.messages);
  const { token, key, device } = c.var.caller;
  const idempotencyKey = c.req.header("idempotency-key");
  const pending = await completions.ask({
    // The token is not stored, so a question cannot be guessed from its fingerprint.
    fingerprint: hashOf(JSON.stringify([token, idempotencyKey, model, request.messages])),
    isRetry: !!idempotencyKey || Number(c.req.header("x-stainless-retry-count")) > 0,
    convene: () => conveneModel(app, model, conversation),
    left,
    cutOff: (key ?? device)?.cutOff ?? new AbortController().signal,
  });
  c.header("x-request-id", pending.id);
  return request.stream
    ? streamedReply(c, pending, model.name, !!request.stream_options?.include_usage)
    : await wholeReply(c, pending, model.name);
}

export const chatRoutes = routes()
  .use(keyOrSignIn, untilCutOff, limitTo(50 * MB, "The request is over 50 MB. Send less."))
  .get(
    "/models",
    async (c) => c.json({ object: "list", data: (await councilModels(c.env.app)).map(listed) }),
  )
  .get(
    "/models/:name{.+}",
    async (c) => c.json(listed(await findCouncilModel(c.env.app, c.req.param("name")))),
  )
  .post("/chat/completions", complete)
  .all("*", (c) => {
    const routes = "Moot has GET /v1/models and POST /v1/chat/completions.";
    throw new Refusal("not-found", `There is no route ${c.req.method} ${c.req.path}. ${routes}`);
  });
