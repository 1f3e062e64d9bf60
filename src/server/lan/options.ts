import * as z from "zod";

const PORT = "--lan-port must be a number from 0 to 65535.";
const HOST = "--lan-host takes a name alone, such as moot.example.org.";

export const LanOptions = z.strictObject({
  port: z.int(PORT).min(0, PORT).max(65_535, PORT).optional()
    .describe("Without it: the last one used, else 4311."),
  http: z.boolean().optional().describe("No encryption, for a trusted tunnel."),
  cert: z.string().optional().describe("The path of a PEM certificate on the server."),
  key: z.string().optional().describe("The path of its key."),
  hosts: z.array(z.string().toLowerCase().regex(z.regexes.hostname, HOST)).optional()
    .describe("Further names that devices use for this machine."),
})
  .refine(({ cert, key }) => !cert === !key, "--lan-cert and --lan-key go together.")
  .refine(({ cert, http }) => !(cert && http), "--lan-http uses no certificate. Give only one.");

export type LanOptions = z.infer<typeof LanOptions>;

export interface LanRequest {
  on: boolean;
  options?: LanOptions;
}
