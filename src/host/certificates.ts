import { messageOf } from "../lib/errors.ts";

const STORES = "DENO_TLS_CA_STORE";

/**
 * Deno trusts only its bundled authorities, and a company's gateway or proxy is signed by one that
 * is installed in the system. Deno reads the variable at the first request, so call this before it.
 */
export function trustSystemAuthorities(): void {
  if (Deno.env.get(STORES)) return;
  Deno.env.set(STORES, "mozilla,system");
  try {
    Deno.createHttpClient({}).close();
  } catch (error) {
    // A store that cannot be read, such as a stale SSL_CERT_FILE, would fail even plain requests.
    Deno.env.delete(STORES);
    console.error(`The system's certificate authorities are not used. ${messageOf(error)}`);
  }
}
