import { secretsWithheld } from "../../src/contract/secrets_withheld.ts";
import type { Proceeding } from "../../src/rules/procedures.ts";
import { Disclosure } from "../ui/index.ts";
import { PathList } from "./parts.tsx";

export function SecretsWithheld({ of }: { of: Proceeding }) {
  const places = secretsWithheld(of);
  if (!places.length) return null;
  return (
    <Disclosure summary="Secrets withheld" detail="Members saw a marker in place of each">
      <PathList paths={places} />
    </Disclosure>
  );
}
