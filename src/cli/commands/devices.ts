import { read } from "../../client/client.ts";
import { Refusal } from "../../rules/core/refusal.ts";
import { type Command, command } from "../command.ts";
import { LAN_FLAGS, lanRequest, lanText, ROTATE_FLAG } from "../lan.ts";
import { dayAndTime, table } from "../terminal.ts";

export const deviceCommands: Command[] = [
  command({
    name: "pair",
    summary: "Show the address and code that let another device in",
    details: "On the other device's command line: MOOT_URL=ADDRESS moot pair --code CODE",
    flags: { ...LAN_FLAGS, ...ROTATE_FLAG },
    async run(context, _, flags) {
      const json = lanRequest(flags);
      if (json?.options && context.remote) {
        throw new Refusal("invalid", "Set the port and certificate on the server's own machine.");
      }
      const { lan } = await context.api();
      if (flags.rotate) {
        await read(lan.rotate.$post());
        context.note("Every device has been signed out.");
        if (context.remote) return context.result({ rotated: true }, "");
      }
      const state = await read(json ? lan.$put({ json }) : lan.$get());
      const paired = context.remote && state.on && `Paired with ${context.remote.origin}.`;
      context.result(state, paired || await lanText(state));
    },
  }),
  command({
    name: "devices",
    summary: "List the paired devices",
    async run(context) {
      const { devices, self } = await read((await context.api()).lan.$get());
      const rows = devices.map(({ id, name, address, seenAt }) => [
        id,
        id === self ? `${name} (this one)` : name,
        address,
        dayAndTime(seenAt),
      ]);
      context.result(
        devices,
        rows.length
          ? table([["Id", "Name", "Address", "Last seen"], ...rows])
          : "No device is paired. Pair one with `moot pair --lan`.",
      );
    },
  }),
  command({
    name: "devices revoke",
    args: "DEVICE",
    summary: "Sign a device out, by its id or name; the pairing code changes too",
    async run(context, [id]) {
      const { devices } = (await context.api()).lan;
      context.confirm(`"${id}" will be signed out, and must be paired again to return.`);
      const device = await read(devices[":id"].$delete({ param: { id } }));
      context.result(device, `${device.name} has been signed out.`);
    },
  }),
];
