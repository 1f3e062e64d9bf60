// Reads a shared council's file, on the command line and in the browser.
import { Refusal } from "../rules/core/refusal.ts";
import type { SharedCouncil } from "./shared_council.ts";

const MOST_CHARACTERS = 100_000;

/** The server checks what is in it. */
export function councilIn(text: string): SharedCouncil {
  if (text.length > MOST_CHARACTERS) {
    throw new Refusal("too-large", "That file is too large to be a council.");
  }
  try {
    return JSON.parse(text);
  } catch {
    throw new Refusal("invalid", "That file is not valid JSON. Export the council again.");
  }
}
