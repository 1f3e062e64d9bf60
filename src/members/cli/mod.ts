// Codex and Claude Code as members, run as their vendors ship them and with their own sign-in.
import { messageOf } from "../../lib/errors.ts";
import { Refusal } from "../../rules/core/refusal.ts";
import type { Member } from "../member.ts";
import type { CliModel, CliSeat, CliType } from "./adapter.ts";
import { ADAPTERS, installCommand, openCliCall } from "./call.ts";
import { isOlder, lastOutput } from "./program.ts";
import { neverThrowing } from "./reply.ts";
import { speakAsCli } from "./turn.ts";

export type { CliModel, CliSeat, CliType };

export interface CliStatus {
  installed: boolean;
  version: string | null;
  tooOld: boolean;
  signedIn: boolean;
  /** False when it is signed in with an API key. */
  subscription: boolean;
  /** What is wrong and the command that mends it. Null when it is ready. */
  advice: string | null;
}

export const cliMember = (seat: CliSeat): Member => neverThrowing((call) => speakAsCli(seat, call));

/** Asks the CLI itself, with no model call. Never throws. */
export async function cliStatus(type: CliType): Promise<CliStatus> {
  const adapter = ADAPTERS[type];
  const { label, oldest } = adapter;
  const status: CliStatus = {
    installed: false,
    version: null,
    tooOld: false,
    signedIn: false,
    subscription: true,
    advice: null,
  };
  try {
    await using session = await openCliCall(type);
    status.installed = true;
    const answer = await session.run({ args: ["--version"] });
    status.version = answer.stdout.match(/\d+\.\d+\.\d+/)?.[0] ?? null;
    if (!status.version) throw new Error(lastOutput(answer));
    if (isOlder(status.version, oldest)) {
      const cause = `${label} ${status.version} is too old: Moot needs ${oldest} or later.`;
      return { ...status, tooOld: true, advice: `${cause} Run ${installCommand(adapter)}.` };
    }
    const signIn = await adapter.signIn(session);
    const advice = `${label} is signed out. Run \`${adapter.signInCommand}\`.`;
    return { ...status, ...signIn, advice: signIn.signedIn ? null : advice };
  } catch (error) {
    return { ...status, advice: explained(type, error).message };
  }
}

/** The models that the CLI offers, its default first. */
export async function cliModels(type: CliType): Promise<CliModel[]> {
  try {
    await using session = await openCliCall(type);
    return await ADAPTERS[type].models(session);
  } catch (error) {
    throw explained(type, error);
  }
}

function explained(type: CliType, error: unknown): Refusal {
  if (error instanceof Refusal) return error;
  const adapter = ADAPTERS[type];
  const cause = `${adapter.label} did not answer as expected (${messageOf(error).split("\n")[0]}).`;
  return new Refusal("unavailable", `${cause} Run ${installCommand(adapter)}.`);
}
