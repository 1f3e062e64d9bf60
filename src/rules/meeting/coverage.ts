// What members were given to judge, and did not read.
import type { Meeting } from "./state.ts";

export function unreadGaps(_meeting: Meeting): string[] {
  return [];
}
