// Deno 2.9.6 sends an HTTP proxy's sign-in inside the tunnel too, where the provider reads it. So
// Deno gets only a throwaway sign-in, for a relay on loopback that puts the real one in its place.
import { Buffer } from "node:buffer";
import { type AddressInfo, connect, createServer } from "node:net";
import { unescape } from "node:querystring";
import { pipeline } from "node:stream";

/** In the order in which Deno reads them. */
const VARIABLES = ["ALL_PROXY", "all_proxy", "HTTPS_PROXY", "https_proxy"];

let relayed: Promise<Deno.HttpClient | undefined> | undefined;

/** The `client` to give `fetch` for an address outside Moot, if it needs one. */
export async function clientFor(url: string | URL | Request): Promise<Deno.HttpClient | undefined> {
  return `${url}`.startsWith("https:") ? await (relayed ??= startRelay()) : undefined;
}

const basic = (signIn: string): string => `Basic ${Buffer.from(signIn).toString("base64")}`;

async function startRelay(): Promise<Deno.HttpClient | undefined> {
  const address = VARIABLES.map((name) => Deno.env.get(name)).find(Boolean) ?? "";
  const proxy = URL.parse(address.includes("://") ? address : `http://${address}`);
  if (proxy?.protocol !== "http:" || !proxy.username && !proxy.password) return undefined;
  const real = basic(unescape(`${proxy.username}:${proxy.password}`));
  const throwaway = `moot:${crypto.randomUUID()}`;
  const relay = createServer((inner) => {
    inner.on("error", () => inner.destroy());
    inner.once("data", (bytes) => {
      const request = bytes.toString("latin1");
      if (!request.includes(basic(throwaway))) return inner.destroy();
      const outer = connect(Number(proxy.port || 80), proxy.hostname.replace(/^\[|\]$/g, ""));
      outer.write(request.replace(basic(throwaway), real), "latin1");
      pipeline(inner, outer, inner, () => {}); // Deno reports a broken tunnel.
    });
  });
  await new Promise<void>((done) => relay.listen(0, "127.0.0.1", done).unref());
  const { port } = relay.address() as AddressInfo;
  return Deno.createHttpClient({ proxy: { url: `http://${throwaway}@127.0.0.1:${port}` } });
}
