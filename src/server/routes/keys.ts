import type { Context } from "hono";
import * as z from "zod";
import { Name } from "../../contract/connection.ts";
import { Refusal } from "../../rules/core/refusal.ts";
import { ApiKey } from "../api_keys.ts";
import { about, type Env, json, routes } from "../context.ts";

const NewKey = ApiKey.extend({
  key: z.string().describe("Shown only here"),
  baseUrl: z.string().describe("The address to give the tool"),
});
export type NewKey = z.infer<typeof NewKey>;

const KeyList = z.object({
  baseUrl: NewKey.shape.baseUrl.nullable().describe("Null for a paired device"),
  keys: z.array(ApiKey),
});

const baseUrlOf = (c: Context<Env>): string => new URL("/v1", c.req.url).href;

export const keyRoutes = routes()
  .get(
    "/keys",
    about("The keys that open /v1", KeyList),
    (c) => c.json({ baseUrl: c.var.caller.device ? null : baseUrlOf(c), keys: c.env.keys.list() }),
  )
  .post(
    "/keys",
    about("Make a key that opens only /v1", NewKey),
    json(z.strictObject({ name: Name })),
    async (c) => {
      if (c.var.caller.device) {
        throw new Refusal("forbidden", "A key works only on Moot's own machine. Make it there.");
      }
      const added = await c.env.keys.add(c.req.valid("json").name);
      return c.json({ ...added, baseUrl: baseUrlOf(c) }, 201);
    },
  )
  .delete(
    "/keys/:name",
    about("Remove a key, and cut off its requests", ApiKey),
    async (c) => c.json(await c.env.keys.remove(c.req.param("name"))),
  );
