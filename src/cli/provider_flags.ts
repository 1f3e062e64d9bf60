// The flags that say where a connection's models are.
import type { ConnectionEdit, Preset } from "../contract/connection.ts";
import { PRESETS, VENDORS } from "../members/api/vendors.ts";
import type { ConnectionType } from "../rules/core/seat.ts";
import type { Flags, Values } from "./command.ts";
import { KEY_FLAGS } from "./keys.ts";

const PRESET_NAMES = Object.keys(PRESETS) as Preset[];

/** A preset's name will do for a type. */
export const KINDS = ["codex", "claude", "hermes", ...Object.keys(VENDORS), ...PRESET_NAMES];

export const TYPE_FLAG = {
  type: { value: "TYPE", choices: KINDS, help: "The CLI, vendor or kind of server" },
} as const satisfies Flags;

export const PROVIDER_FLAGS = {
  "preset": { value: "SERVER", choices: PRESET_NAMES, help: "A local server at its usual address" },
  "base-url": { value: "URL", help: "Another address, such as http://localhost:8080/v1" },
  ...KEY_FLAGS,
} as const satisfies Flags;

export function providerFrom(
  kind: string | undefined,
  flags: Values<typeof PROVIDER_FLAGS>,
): Pick<ConnectionEdit, "type" | "preset" | "baseUrl"> {
  const preset = PRESET_NAMES.find((name) => name === kind);
  const type = preset ? "compatible" : kind as ConnectionType | undefined;
  return { type, preset: flags.preset ?? preset, baseUrl: flags["base-url"] };
}
