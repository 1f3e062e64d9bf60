import type { Context } from "hono";
import * as z from "zod";
import { Refusal } from "../../rules/core/refusal.ts";
import { about, type Env, json, routes } from "../context.ts";
import { Device } from "../lan/devices.ts";
import { LanOptions } from "../lan/options.ts";

const MAX_NAME = 60;

const LanState = z.object({
  on: z.boolean(),
  urls: z.array(z.string()),
  fingerprint: z.string().nullable().describe("The certificate's SHA-256."),
  code: z.string().nullable().describe("Null while off, and for a paired device."),
  options: LanOptions,
  devices: z.array(Device),
  self: z.string().nullable().describe("The id of the device that asks; null for the owner."),
});
export type LanState = z.infer<typeof LanState>;

const PairRequest = z.strictObject({
  code: z.string("Give the pairing code."),
  name: z.string().default("").describe("What the list of devices calls it."),
});

function stateFor(c: Context<Env>): LanState {
  const { on, urls, fingerprint, code, options, devices } = c.env.access.lan;
  const self = c.var.caller.device?.id ?? null;
  return {
    on,
    urls,
    fingerprint,
    code: self ? null : code,
    options,
    devices: devices.list(),
    self,
  };
}

const tidyName = (name: string): string =>
  name.replace(/[\p{Cc}\p{Cf}\s]+/gu, " ").trim().slice(0, MAX_NAME).toWellFormed() || "A device";

export const deviceRoutes = routes()
  .post(
    "/pair",
    about(
      "Exchange the pairing code for a device's credential. Needs no credential itself",
      z.object({ id: z.string(), token: z.string() }),
    ),
    json(PairRequest),
    async (c) => {
      const { access: { lan, overLan }, remoteAddress } = c.env;
      if (!overLan) {
        throw new Refusal(
          "forbidden",
          "This address is the owner's, who signs in with `moot open`. A device pairs at one that `moot pair --lan` shows.",
        );
      }
      const { code, name } = c.req.valid("json");
      return c.json(await lan.pair(code, tidyName(name), remoteAddress), 201);
    },
  )
  .get("/lan", about("LAN access and the paired devices", LanState), (c) => c.json(stateFor(c)))
  .put(
    "/lan",
    about("Switch LAN access on or off. Devices stay paired", LanState),
    json(z.strictObject({ on: z.boolean(), options: LanOptions.optional() })),
    async (c) => {
      const { lan } = c.env.access;
      const { on, options } = c.req.valid("json");
      await (on ? lan.switchOn(options) : lan.switchOff());
      return c.json(stateFor(c));
    },
  )
  .post("/lan/rotate", about("Change the code, and sign every device out", LanState), async (c) => {
    const { lan } = c.env.access;
    await lan.signOut(lan.devices.list());
    return c.json(stateFor(c));
  })
  .delete(
    "/lan/devices/:id",
    about("Sign a device out, and change the code", Device),
    async (c) => {
      const { lan } = c.env.access;
      const device = lan.devices.find(c.req.param("id"));
      await lan.signOut([device]);
      return c.json(device);
    },
  );
