// Puts the gate on both sides of a member: on all that it is sent, and all that it says and does.
import { stripVTControlCharacters } from "node:util";
import { messageOf } from "../lib/errors.ts";
import { type Gate, withoutNulGaps } from "../security/secrets/gate.ts";
import { hideWithin } from "../security/secrets/record.ts";
import { gatedStream } from "../security/secrets/stream.ts";
import type { Member, Tool } from "./member.ts";

/** A command that colours its output can put an escape in the middle of a key. */
export function hideInOutput(output: string, gate: Gate): string {
  const plain = withoutNulGaps(stripVTControlCharacters(output));
  const hidden = gate.hide(plain);
  return hidden === plain ? output : hidden;
}

const gatedTool = (tool: Tool, gate: Gate): Tool => ({
  ...tool,
  async run(input, signal) {
    try {
      return hideInOutput(await tool.run(input, signal), gate);
    } catch (error) {
      throw new Error(hideInOutput(messageOf(error), gate));
    }
  },
});

export const gatedMember = (member: Member, gate: Gate): Member => ({
  async speak(call) {
    const stream = gatedStream(gate, call.onText);
    const reply = await member.speak({
      ...call,
      prompt: hideWithin(call.prompt, gate),
      tools: call.tools.map((tool) => gatedTool(tool, gate)),
      onText: stream.push,
      onActivity: (activity) => call.onActivity(hideWithin(activity, gate)),
    });
    stream.end();
    return hideWithin(reply, gate);
  },
});
