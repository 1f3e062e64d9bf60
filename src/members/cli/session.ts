import { variables } from "../../host/environment.ts";
import { Refusal } from "../../rules/core/refusal.ts";
import type { CliType, Driver, Session } from "./adapter.ts";
import { claude } from "./claude.ts";
import { codex } from "./codex.ts";
import { findProgram, openBooth, runInBooth } from "./program.ts";

export const DRIVERS: Record<CliType, Driver> = { codex, claude };

/** For a question to the CLI that needs no model. */
const QUESTION_MS = 20_000;

export const installCommand = (driver: Driver): string =>
  `\`npm install -g ${driver.npmPackage}@latest\``;

export async function openSession(type: CliType): Promise<Session & AsyncDisposable> {
  const driver = DRIVERS[type];
  const program = await findProgram(type);
  if (!program) {
    const advice = `Run ${installCommand(driver)}.`;
    throw new Refusal("unavailable", `${driver.label} is not installed. ${advice}`);
  }
  const booth = await openBooth();
  return {
    booth,
    run: (launch) =>
      runInBooth(program, booth, {
        ...launch,
        signal: launch.signal ?? AbortSignal.timeout(QUESTION_MS),
        env: { ...variables([driver.homeVariable]), ...launch.env },
      }),
    [Symbol.asyncDispose]: booth[Symbol.asyncDispose],
  };
}
