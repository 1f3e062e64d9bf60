import * as z from "zod";
import { applyEdit } from "../../connections/connection.ts";
import { adopt, discover } from "../../connections/discovery.ts";
import { providerKinds } from "../../connections/endpoint.ts";
import {
  addConnection,
  editConnection,
  listConnectionModels,
  listConnections,
  viewOf,
} from "../../connections/manage.ts";
import { testConnection } from "../../connections/trial.ts";
import {
  Adopted,
  ConnectionEdit,
  ConnectionInput,
  ConnectionView,
  Diagnosis,
  ModelList,
  Offer,
  Provider,
  ProviderKind,
  SavedConnection,
  TestReport,
} from "../../contract/connection.ts";
import { PriceUpdate } from "../../contract/prices.ts";
import { leftBehind, modelOf } from "../../engine/jury/unused_weights.ts";
import { about, json, query, routes } from "../context.ts";

const ListQuery = z.object({
  refresh: z.enum(["true", "false"]).optional().describe("Ask the CLIs again about sign-in."),
});
const ModelsRequest = ConnectionInput.extend({
  refresh: z.boolean().default(false),
  all: z.boolean().default(false).describe("Include embedding, speech and image models."),
});
const DiscoveryRequest = z.strictObject({
  local: z.boolean().default(false).describe("Look for model servers on their usual ports."),
  variables: z.array(z.string()).default([]).describe("Names of keys that the caller could give."),
});
const AdoptionRequest = z.strictObject({ providers: z.array(Provider).min(1).max(12) });

export const connectionRoutes = routes()
  .get(
    "/connections",
    about("List the connections", z.array(ConnectionView)),
    query(ListQuery),
    async (c) =>
      c.json(await listConnections(c.env.app.roster, c.req.valid("query").refresh === "true")),
  )
  .post(
    "/connections",
    about("Add a connection", SavedConnection),
    json(ConnectionInput),
    async (c) => c.json(await addConnection(c.env.app.roster, c.req.valid("json")), 201),
  )
  .get("/connections/:name", about("One connection", ConnectionView), async (c) => {
    const { roster } = c.env.app;
    const connection = await roster.connections.find(c.req.param("name"));
    return c.json(
      viewOf(connection, await roster.readiness.problemOf(connection, { fresh: false })),
    );
  })
  .patch(
    "/connections/:name",
    about("Edit a connection", SavedConnection),
    json(ConnectionEdit),
    async (c) => {
      const { roster, learning } = c.env.app;
      const before = await modelOf(roster, c.req.param("name"));
      const saved = await editConnection(roster, c.req.param("name"), c.req.valid("json"));
      const after = await modelOf(roster, saved.id);
      saved.warnings.push(...leftBehind(await learning.rules(), before, after));
      return c.json(saved);
    },
  )
  .delete(
    "/connections/:name",
    about("Remove a connection and its saved key", ConnectionView.pick({ id: true, name: true })),
    async (c) => {
      const { id, name } = await c.env.app.roster.connections.remove(c.req.param("name"));
      return c.json({ id, name });
    },
  )
  .post(
    "/connections/test",
    about("Test a connection that is not saved", TestReport),
    json(ConnectionInput),
    async (c) => {
      const { roster } = c.env.app;
      const draft = await roster.connections.draft({ ...c.req.valid("json"), name: undefined });
      return c.json(await testConnection(roster, draft, c.req.raw.signal));
    },
  )
  .post(
    "/connections/:name/test",
    about("Test a connection, with any changes left unsaved", TestReport),
    json(ConnectionEdit),
    async (c) => {
      const { roster } = c.env.app;
      const saved = await roster.connections.find(c.req.param("name"));
      const draft = await applyEdit(saved, c.req.valid("json"), roster.vault);
      return c.json(await testConnection(roster, draft, c.req.raw.signal));
    },
  )
  .get(
    "/providers",
    about("The kinds of connection", z.array(ProviderKind)),
    (c) => c.json(providerKinds()),
  )
  .post("/models", about("List a provider's models", ModelList), json(ModelsRequest), async (c) => {
    const { refresh, all, ...input } = c.req.valid("json");
    return c.json(await listConnectionModels(c.env.app.roster, input, { refresh, all }));
  })
  .post(
    "/prices/update",
    about("Download the newest price table", PriceUpdate),
    async (c) => c.json(await c.env.app.roster.prices.update()),
  )
  .post(
    "/discovery",
    about("Find keys and servers that no connection uses", z.array(Offer)),
    json(DiscoveryRequest),
    async (c) => c.json(await discover(c.env.app.roster, c.req.valid("json"))),
  )
  .post(
    "/discovery/adopt",
    about("Add connections for providers, choosing their models", Adopted),
    json(AdoptionRequest),
    async (c) => c.json(await adopt(c.env.app.roster, c.req.valid("json").providers), 201),
  )
  .get(
    "/doctor",
    about("What is installed, signed in and reachable", z.array(Diagnosis)),
    async (c) => {
      const { diagnose } = await import("../../connections/doctor.ts");
      return c.json(await diagnose(c.env.app.roster));
    },
  );
