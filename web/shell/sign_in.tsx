import { connect, read } from "../../src/client/client.ts";
import { isLoopback } from "../../src/contract/lan.ts";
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
      {isLoopback(location.hostname) ? <OwnMachine /> : <OtherDevice />}
    </main>
  );
}

function OwnMachine() {
  return (
    <>
      <h1>This browser is not signed in</h1>
      <p class="serif">
        Open the link that Moot printed when it started, or have it print another:
      </p>
      <CommandLine>moot open</CommandLine>
      <p class="serif">If you run Moot from its source folder:</p>
      <CommandLine>npx -y deno@2.9.6 task moot open</CommandLine>
      <p class="muted">The link signs this browser in for good.</p>
    </>
  );
}

function OtherDevice() {
  return (
    <>
      <h1>{credential.value ? "This device’s access was revoked" : "This device is not paired"}</h1>
      <p class="serif">
        <a href="/pair">Pair it with a code</a>, from Settings on the machine that runs Moot.
      </p>
    </>
  );
}
