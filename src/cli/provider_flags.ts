// The flags that say where a connection's models are.
import type { ConnectionEdit, Preset } from "../contract/connection.ts";
import { parseHeaders } from "../contract/headers.ts";
import { PRESETS, VENDORS } from "../members/api/vendors.ts";
import { Refusal } from "../rules/core/refusal.ts";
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
  "header": {
    value: "NAME:VALUE",
    repeatable: true,
    help: "Send this header, stored like a key; NAME: alone removes it",
  },
  "header-env": {
    value: "NAME:VAR",
    repeatable: true,
    help: "A header whose value is in this variable",
  },
} as const satisfies Flags;

function lineFromVariable(given: string): string {
  const [, name, variable] = given.match(/^([^:]*):\s*(\w+)$/) ?? [];
  const value = variable && Deno.env.get(variable)?.trim();
  if (value) return `${name}:${value}`;
  // What was typed may be the value itself, so it is not repeated.
  const message =
    "--header-env takes NAME:VAR, where VAR names a variable that is set, without a $.";
  throw new Refusal("invalid", message);
}

export function providerFrom(
  kind: string | undefined,
  flags: Values<typeof PROVIDER_FLAGS>,
): Pick<ConnectionEdit, "type" | "preset" | "baseUrl" | "headers"> {
  const preset = PRESET_NAMES.find((name) => name === kind);
  const type = preset ? "compatible" : kind as ConnectionType | undefined;
  const lines = [...flags.header ?? [], ...flags["header-env"]?.map(lineFromVariable) ?? []];
  const headers = lines.length ? parseHeaders(lines) : undefined;
  return { type, preset: flags.preset ?? preset, baseUrl: flags["base-url"], headers };
}
