import { sha256 } from "../host/hash.ts";
import type { Logged } from "../rules/core/log.ts";

/** The hash of an event in its place. `previousHash` is "" for the first. */
export function chainHash(previousHash: string, seq: number, at: number, event: unknown): string {
  return sha256(JSON.stringify([previousHash, seq, at, event]));
}

/** The position, from 1, of the first event that does not follow from those before it. */
export function firstBreak(log: Logged[]): number | undefined {
  const index = log.findIndex(({ seq, at, hash, event }, index) =>
    seq !== index + 1 || hash !== chainHash(log[index - 1]?.hash ?? "", seq, at, event)
  );
  return index < 0 ? undefined : index + 1;
}
