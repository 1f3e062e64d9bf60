import "./devices.css";
import { useLocation } from "preact-iso";
import { useEffect, useState } from "preact/hooks";
import { connect, read } from "../../src/client/client.ts";
import { credential, signedIn } from "../api.ts";
import { Wordmark } from "../shell/wordmark.tsx";
import { Button, ErrorNotice, Field, Form, TextField, useAction, useTitle } from "../ui/index.ts";

/** The first match wins, as a user agent also names the browsers that it is based on. */
const SYSTEMS = {
  iPhone: "iPhone",
  iPad: "iPad",
  Android: "Android",
  CrOS: "ChromeOS",
  Windows: "Windows",
  Mac: "Mac",
  Linux: "Linux",
};
const BROWSERS = {
  Edg: "Edge",
  Firefox: "Firefox",
  FxiOS: "Firefox",
  CriOS: "Chrome",
  Chrome: "Chrome",
  Safari: "Safari",
};

function likelyName(): string {
  const among = (names: Record<string, string>) =>
    Object.entries(names).find(([mark]) => navigator.userAgent.includes(mark))?.[1];
  return [among(BROWSERS) ?? "Browser", among(SYSTEMS)].filter(Boolean).join(" on ");
}

export function PairPage() {
  useTitle("Pair this device");
  const { route } = useLocation();
  const [code, setCode] = useState("");
  const [name, setName] = useState(likelyName);
  useEffect(() => {
    function takeScannedCode(): void {
      const scanned = new URLSearchParams(location.hash.slice(1)).get("code");
      if (!scanned) return;
      setCode(scanned);
      history.replaceState(null, "", location.pathname);
    }
    takeScannedCode();
    addEventListener("hashchange", takeScannedCode);
    return () => removeEventListener("hashchange", takeScannedCode);
  }, []);
  const pairing = useAction(async () => {
    const { pair } = connect(location.origin, "");
    credential.value = (await read(pair.$post({ json: { code, name } }))).token;
    route("/", true);
  });
  return (
    <div class="gate pair stack">
      <Wordmark />
      <h1>Pair this device</h1>
      <p class="muted">
        The code is in Settings on the machine that runs Moot, and <code>moot pair</code> prints it.
      </p>
      <Form onSubmit={pairing.run}>
        <Field label="Pairing code">
          {(wiring) => (
            <input
              {...wiring}
              class="input mono pairing-code"
              placeholder="XXXX-XXXX-XXXX"
              autocomplete="off"
              autocapitalize="characters"
              spellcheck={false}
              required
              value={code}
              onInput={(event) => setCode(event.currentTarget.value)}
            />
          )}
        </Field>
        <TextField label="Name of this device" value={name} onChange={setName} />
        <ErrorNotice error={pairing.error} />
        <Button type="submit" variant="primary" busy={pairing.busy}>Pair</Button>
      </Form>
      {signedIn.value && (
        <p class="hint">
          Paired already? <a href="/">Go to Moot</a>.
        </p>
      )}
    </div>
  );
}
