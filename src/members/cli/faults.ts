import { minimalEnvironment } from "../../host/environment.ts";
import type { ProcessResult } from "../../host/process.ts";
import { quoted } from "../../lib/text.ts";
import type { Fault } from "../../rules/core/call.ts";
import { type Advice, advice, CONTEXT, remedy } from "../../rules/core/refusal.ts";
import { scrubError } from "../api/scrub.ts";
import { withoutImageData } from "../image_data.ts";
import { AFTER_REFUSAL, outageIn, POLICY_REFUSAL, waitNamedIn } from "../outages.ts";
import { overflowIn } from "../overflow.ts";
import { imageLimitIn } from "../sight.ts";
import type { CliAdapter, CliOutcome } from "./adapter.ts";
import { installCommand } from "./call.ts";
import { SIGN_IN_VARIABLES } from "./confinement.ts";
import { lastOutput } from "./program.ts";
import { STOPPED } from "./reply.ts";

const SIGNED_OUT = /not logged in|\/login|unauthorized|(log|sign) ?in again|token.* expired/i;
const USED_UP = /usage limit|hit your .*limit|quota exceeded|out of credits|credit balance/i;
const TOO_LONG = /prompt is too long|context window|exceeds the maximum length/i;
const NO_MODEL =
  /model.*(not (be )?(found|supported|exist)|does not exist|retired)|selected model/i;
const OUR_FLAGS = /unknown (option|feature|config)|unexpected argument|unrecognized/i;

function diagnose(
  adapter: CliAdapter,
  said: string,
  status = 0,
): [Fault["kind"], string | Advice] | undefined {
  if (status === 401 || SIGNED_OUT.test(said)) {
    return ["final", `Sign in with \`${adapter.signInCommand}\`, then resume.`];
  }
  if (USED_UP.test(said)) return ["final", "Resume when its allowance is renewed."];
  if (POLICY_REFUSAL.test(said)) return ["final", AFTER_REFUSAL];
  if (TOO_LONG.test(said)) {
    return ["unfit", advice`Attach less, or set the connection's ${CONTEXT}.`];
  }
  if (status === 404 || (status < 429 && NO_MODEL.test(said))) {
    const list = remedy("edit-connection", "; `moot models` lists them");
    return ["final", advice`Choose another model for this connection${list}.`];
  }
  if (OUR_FLAGS.test(said)) return ["final", `Update Moot, and run ${installCommand(adapter)}.`];
  if (status >= 400 && status < 500 && ![408, 409, 429].includes(status)) return ["final", ""];
}

function scrubbed(text: string): string {
  const environment = minimalEnvironment();
  return SIGN_IN_VARIABLES.reduce((rest, name) => scrubError(rest, environment[name]), text)
    .replace(/\bsk-[\w*-]{8,}/g, "[key]");
}

/** A turn counts only if the CLI said that it ended well, exited cleanly and wrote something. */
export function cliFault(
  adapter: CliAdapter,
  outcome: CliOutcome,
  exit: ProcessResult,
): Fault | undefined {
  if (exit.stopped) return STOPPED;
  if (outcome.ended && !outcome.failure && exit.code === 0) {
    if (outcome.text.trim()) return undefined;
    return { kind: "unreadable", message: `${adapter.label} gave an empty reply.` };
  }
  const { message = lastOutput(exit), status, kind: known } = outcome.failure ?? {};
  const said = scrubbed(withoutImageData(message)).replace(/\s+/g, " ").slice(0, 600).replace(
    /[. ]*$/,
    ".",
  );
  // A CLI that gave up before it reached a model would do the same again.
  const otherwise = outcome.ended || outcome.text ? "passing" : "final";
  const [kind, how] = known ? [known, ""] : diagnose(adapter, said, status) ?? [otherwise, ""];
  const fault = { kind, ...advice`${adapter.label}: ${quoted(said)}${how && " "}${how}` };
  const limit = imageLimitIn(said);
  if (limit) return { ...fault, kind: "final", ...limit };
  if (kind === "unfit") return { ...fault, overflow: overflowIn(said) };
  if (kind !== "passing") return fault;
  return { ...fault, outage: outageIn(said, status), retryAfterMs: waitNamedIn(said) };
}
