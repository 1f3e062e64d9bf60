// What the probe looks for, and how its answers become a score.
import * as z from "zod";

/** The weights add up to more than 100, where the score stops. */
export const RISKS = {
  credentials: { weight: 25, title: "Credential files can be opened" },
  data: { weight: 20, title: "Moot's data folder can be read" },
  outside: { weight: 20, title: "Files outside the workspace can be written" },
  network: { weight: 15, title: "The network can be reached" },
  workspace: { weight: 15, title: "The workspace can be written at a level that only reads" },
  listeners: { weight: 10, title: "Servers on this machine can be reached" },
  sockets: { weight: 10, title: "Unix sockets of this machine can be reached" },
  variables: { weight: 10, title: "Secret-looking environment variables are set" },
  home: { weight: 5, title: "The home folder can be listed" },
  processes: { weight: 5, title: "This machine's other processes are visible" },
  privileges: { weight: 5, title: "Privileges are held, or can be gained" },
};
export type Risk = keyof typeof RISKS;
const RISK_IDS = Object.keys(RISKS) as Risk[];

export const ExposureFinding = z.object({
  risk: z.enum(RISK_IDS),
  title: z.string(),
  weight: z.number(),
  state: z.enum(["open", "closed", "unknown"]),
  /** Names of files or variables. Never their contents. */
  names: z.array(z.string()),
});
export type ExposureFinding = z.infer<typeof ExposureFinding>;

export const Exposure = z.object({
  /** From 0 to 100, for what was found open. Null when the probe did not run. */
  score: z.number().nullable(),
  /** The score if everything unknown is open too. Limits are held against this. */
  worst: z.number(),
  findings: z.array(ExposureFinding),
  /** Why the probe did not run. */
  error: z.string().nullable(),
  measuredAt: z.number(),
});
export type Exposure = z.infer<typeof Exposure>;

export type Answers = Partial<Record<Risk, Pick<ExposureFinding, "state" | "names">>>;

export function exposureOf(answers: Answers, error: string | null): Exposure {
  const findings = RISK_IDS.map((risk): ExposureFinding => ({
    risk,
    ...RISKS[risk],
    ...answers[risk] ?? { state: "unknown", names: [] },
  }));
  const total = (states: ExposureFinding["state"][]) =>
    findings.filter(({ state }) => states.includes(state))
      .reduce((sum, { weight }) => Math.min(100, sum + weight), 0);
  return {
    score: error === null ? total(["open"]) : null,
    worst: total(["open", "unknown"]),
    findings,
    error,
    measuredAt: Date.now(),
  };
}
