import { connect, read } from "../../src/client/client.ts";
import { messageOf } from "../../src/lib/errors.ts";
import { Refusal } from "../../src/rules/core/refusal.ts";
import { credential, signedIn } from "../api.ts";
import { CommandLine, toast, useTitle } from "../ui/index.ts";
import { Wordmark } from "./wordmark.tsx";

/** Signs in with the token in the address, if there is one, and takes it out of the history. */
export async function takeSignInLink(): Promise<void> {
  const token = new URLSearchParams(location.hash.slice(1)).get("token");
  if (!token) return;
  history.replaceState(null, "", location.pathname + location.search);
  try {
    credential.value = (await read(connect(location.origin, token).session.$post())).token;
  } catch (error) {
    const stale = error instanceof Refusal && error.code === "unauthorized";
    if (!signedIn.value) {
      toast(stale ? "That sign-in link no longer works." : messageOf(error), "bad");
    }
  }
}

export function SignIn() {
  useTitle("Sign in");
  return (
    <main class="gate stack">
      <Wordmark />
      <h1>This browser is not signed in</h1>
      <p class="serif">In a terminal on the machine that runs Moot, run:</p>
      <CommandLine>moot open</CommandLine>
      <p class="muted">
        It prints a link that signs this browser in for good. On another device?{" "}
        <a href="/pair">Pair it with a code</a>.
      </p>
    </main>
  );
}
