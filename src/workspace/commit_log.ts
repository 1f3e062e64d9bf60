// What a change's authors say that it is for.
import { plural } from "../lib/format.ts";
import type { Gate } from "../security/secrets/gate.ts";
import { git, type Repo, splitNames } from "./git.ts";

const MOST = { commits: 200, each: 4000, characters: 16_000 };

/** Shortened only after the gate, which would not know part of a key. */
export function authorsWords(raw: string, gate: Gate, most: number = MOST.each): string {
  const whole = gate.hide(raw).trim();
  return whole.length > most
    ? `${whole.slice(0, most).toWellFormed()}\n(The rest is not shown.)`
    : whole;
}

/** The whole messages of the commits since `fork`, oldest first. */
export async function messagesSince(
  repo: Repo,
  fork: string,
  gate: Gate,
): Promise<string> {
  // With a path, git would need trees that a partial clone lacks.
  const range = [`${fork}..HEAD`, "--"];
  const format = ["-z", "--encoding=UTF-8", "--format=Commit %h%n%B"];
  const [log, total] = await Promise.all([
    git(repo, ["log", `--max-count=${MOST.commits}`, ...format, ...range]),
    git(repo, ["rev-list", "--count", ...range]),
  ]);
  const kept: string[] = [];
  let room = MOST.characters;
  for (const raw of splitNames(log)) {
    const message = authorsWords(raw, gate);
    if ((room -= message.length) < 0) break;
    kept.unshift(message);
  }
  const left = Number(total) - kept.length;
  return [...left > 0 ? [`(Not shown: ${plural(left, "earlier commit")}.)`] : [], ...kept].join(
    "\n\n",
  );
}
