// A council as a file for a team to share. It has no place for a key or a header's value.
import * as z from "zod";
import { MAX_SEATS } from "../rules/core/defaults.ts";
import { ConnectionEdit, Name } from "./connection.ts";
import { Council, CouncilView } from "./council.ts";
import { CouncilSettingsRequest } from "./setting_requests.ts";

const SharedConnection = ConnectionEdit.omit({ key: true, headers: true, perspective: true })
  .required({ name: true, type: true })
  .extend({
    /** Its owner had saved a key for it. */
    needsKey: z.boolean().optional(),
    headerNames: z.array(z.string().regex(/^[\w!#$%&'*+.^`|~-]{1,100}$/)).max(50).optional(),
  });
export type SharedConnection = z.infer<typeof SharedConnection>;

/** Its seats and judge name its own connections. */
export const SharedCouncil = z.strictObject({
  mootCouncil: z.literal(1, "That is not a council as `moot councils export` writes it."),
  ...Council.shape,
  settings: CouncilSettingsRequest.default({}),
  connections: z.array(SharedConnection).max(MAX_SEATS + 1),
});
export type SharedCouncil = z.infer<typeof SharedCouncil>;

export const ImportRequest = z.strictObject({
  council: SharedCouncil,
  name: Name.optional().describe("In place of the file's"),
  replace: z.boolean().default(false).describe("Replace a council of that name"),
  confirmed: z.boolean().default(false).describe("Accepts the addresses of the new connections"),
});
export type ImportRequest = z.infer<typeof ImportRequest>;

export const Imported = z.object({
  council: CouncilView,
  added: z.array(z.string()).describe("The connections that are new"),
  warnings: z.array(z.string()).describe("What they still need"),
});
export type Imported = z.infer<typeof Imported>;
