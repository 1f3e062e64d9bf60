// A connection's own headers: the names in lower case, and each value encrypted like a key.
import { type HeaderChanges, MOST_HEADERS } from "../contract/headers.ts";
import { headerSecrets } from "../members/api/scrub.ts";
import { Refusal } from "../rules/core/refusal.ts";
import { addOwnSecret } from "../security/secrets/own_secrets.ts";
import type { Vault } from "../store/vault.ts";

type HeaderValues = Record<string, string>;

/** Has the values withheld wherever keys are: in prompts, records and logs. */
export function addHeaderSecrets(headers: HeaderValues | undefined): void {
  for (const secret of headerSecrets(headers)) addOwnSecret(secret, "saved header");
}

/** The saved headers after an edit. `afresh` keeps none but those that the edit gives. */
export async function sealHeaders(
  saved: HeaderValues | undefined,
  { changes, afresh }: { changes: HeaderChanges; afresh: boolean },
  vault: Vault,
): Promise<HeaderValues | undefined> {
  const before = new Map(Object.entries(saved ?? {}));
  const sealed = new Map(afresh ? [] : before);
  for (const [given, typed] of Object.entries(changes)) {
    const name = given.toLowerCase();
    const value = typed?.trim();
    if (value) {
      addHeaderSecrets({ [name]: value });
      sealed.set(name, await vault.seal(value));
    } else if (before.has(name)) {
      sealed.delete(name);
    } else {
      throw new Refusal("invalid", `Give the header ${name} a value. There is none to remove.`);
    }
  }
  if (sealed.size > MOST_HEADERS) {
    throw new Refusal("invalid", `A connection may have at most ${MOST_HEADERS} headers.`);
  }
  return sealed.size ? Object.fromEntries(sealed) : undefined;
}

export async function openHeaders(
  sealed: HeaderValues | undefined,
  vault: Vault,
): Promise<HeaderValues | undefined> {
  if (!sealed) return undefined;
  const headers: HeaderValues = {};
  for (const [name, value] of Object.entries(sealed)) {
    headers[name] = await vault.open(value).catch(() => {
      const cause = `The header ${name} cannot be decrypted, as vault.key has changed.`;
      throw new Refusal("missing-key", `${cause} Save it again.`);
    });
  }
  return headers;
}
