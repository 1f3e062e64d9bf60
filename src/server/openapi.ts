// The API's description, made from the routes and the schemas that guard them.
import * as z from "zod";
import { VERSION } from "../host/version.ts";
import { Remedies } from "../rules/core/call.ts";
import { type Described, descriptions } from "./context.ts";

type Schema = z.core.JSONSchema.BaseSchema;

const Failure = z.object({
  error: z.object({
    code: z.string(),
    message: z.string(),
    details: z.looseObject({}).optional(),
    remedies: Remedies,
  }),
});

function schemaOf(type: z.ZodType, io: "input" | "output"): Schema {
  const { $schema: _, ...schema } = z.toJSONSchema(type, { io, unrepresentable: "any" });
  return schema;
}

const asJson = (schema: object) => ({ "application/json": { schema } });

function operation(path: string, { summary, returns, json, query }: Described): object {
  const inQuery = query && schemaOf(query, "input");
  const content = typeof returns === "string"
    ? { [returns]: {} }
    : asJson(returns ? schemaOf(returns, "output") : {});
  return {
    summary,
    security: path === "/pair" ? [] : undefined,
    parameters: [
      ...[...path.matchAll(/:(\w+)/g)].map(([, name]) => ({
        name,
        in: "path",
        required: true,
        schema: { type: "string" },
      })),
      ...Object.entries(inQuery?.properties ?? {})
        .map(([name, schema]) => ({
          name,
          in: "query",
          required: !!inQuery?.required?.includes(name),
          schema,
        })),
    ],
    requestBody: json && { content: asJson(schemaOf(json, "input")) },
    responses: {
      "2XX": { description: "Done", content },
      default: {
        description: "Refused, with the cause",
        content: asJson({ $ref: "#/components/schemas/Failure" }),
      },
    },
  };
}

export function openApi(routes: { method: string; path: string; handler: object }[]): object {
  const paths: Record<string, Record<string, object>> = {};
  for (const chain of Map.groupBy(routes, ({ method, path }) => `${method} ${path}`).values()) {
    const [{ method, path }] = chain;
    const described: Described = Object.assign(
      {},
      ...chain.map(({ handler }) => descriptions.get(handler)),
    );
    (paths[`/api${path.replace(/:(\w+)/g, "{$1}")}`] ??= {})[method.toLowerCase()] = operation(
      path,
      described,
    );
  }
  return {
    openapi: "3.1.0",
    info: { title: "Moot", version: VERSION },
    security: [{ bearer: [] }],
    paths,
    components: {
      securitySchemes: { bearer: { type: "http", scheme: "bearer" } },
      schemas: { Failure: schemaOf(Failure, "output") },
    },
  };
}
