// What every route is given, and the parts that routes are declared with.
import { type Context, Hono, type MiddlewareHandler } from "hono";
import { validator } from "hono/validator";
import type * as z from "zod";
import { Refusal } from "../rules/core/refusal.ts";
import type { Access, Caller } from "./access.ts";
import type { ApiKeys } from "./api_keys.ts";
import type { App } from "./app.ts";
import type { Completions } from "./chat/completions.ts";
import type { Lifetime } from "./lifetime.ts";

export interface Services {
  app: App;
  access: Access;
  lifetime: Lifetime;
  keys: ApiKeys;
  completions: Completions;
}

export interface Env {
  Bindings: Services & { remoteAddress: string };
  Variables: { caller: Caller };
}

export const routes = (): Hono<Env> => new Hono<Env>();

/** The whole id behind the `:id` of a route, which may be a prefix. */
export const idOf = (c: Context<Env>): string => c.env.app.catalog.resolve(c.req.param("id")!).id;

/** What the OpenAPI description says of a route. */
export interface Described {
  summary?: string;
  returns?: z.ZodType | string;
  json?: z.ZodType;
  query?: z.ZodType;
}

export const descriptions = new WeakMap<object, Described>();

/** `returns` is the schema of a JSON response, or the media type of any other. */
export function about(summary: string, returns: z.ZodType | string): MiddlewareHandler<Env> {
  const middleware: MiddlewareHandler<Env> = (_, next) => next();
  descriptions.set(middleware, { summary, returns });
  return middleware;
}

type Validates<Target extends string, Schema extends z.ZodType> = MiddlewareHandler<Env, string, {
  in: Record<Target, z.input<Schema>>;
  out: Record<Target, z.output<Schema>>;
}>;

/** A message that is a sentence stands alone. Zod's own need the field's name. */
export function parse<Schema extends z.ZodType>(schema: Schema, value: unknown): z.output<Schema> {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const [{ message, path }] = result.error.issues;
  throw new Refusal(
    "invalid",
    message.endsWith(".") || !path.length ? message : `${path.join(".")}: ${message}`,
  );
}

export function json<Schema extends z.ZodType>(schema: Schema): Validates<"json", Schema> {
  // Read whatever the declared type, so that a forgotten header cannot turn a body into defaults.
  const middleware: MiddlewareHandler<Env> = async (c, next) => {
    const body = await c.req.text() ? await c.req.json().catch(notJson) : {};
    c.req.addValidatedData("json", parse(schema, body) as object);
    await next();
  };
  descriptions.set(middleware, { json: schema });
  return middleware as Validates<"json", Schema>;
}

export function notJson(): never {
  throw new Refusal("invalid", "The request's body is not valid JSON.");
}

export function query<Schema extends z.ZodType>(schema: Schema): Validates<"query", Schema> {
  const middleware = validator("query", (value) => parse(schema, value));
  descriptions.set(middleware, { query: schema });
  return middleware as unknown as Validates<"query", Schema>;
}
