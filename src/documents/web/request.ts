// One GET, to an address that has been judged. `fetch` cannot be used: it would look the name up
// again, and a hostile name server could then give it another answer.
import { HttpProxyAgent } from "http-proxy-agent";
import { HttpsProxyAgent } from "https-proxy-agent";
import { Buffer } from "node:buffer";
import type { LookupAddress } from "node:dns";
import { lookup } from "node:dns/promises";
import http, { type IncomingMessage } from "node:http";
import https, { type RequestOptions } from "node:https";
import { isIP } from "node:net";
import { unescape } from "node:querystring";
import { VERSION } from "../../host/version.ts";
import { hostOf, isPublicAddress } from "./addresses.ts";
import { proxyFor } from "./proxies.ts";

export interface Destination {
  url: URL;
  proxy: URL | null;
  /** Empty for a name that only the proxy can look up. */
  addresses: LookupAddress[];
  /** `mixed` also stands for addresses that are not known. */
  reach: "public" | "private" | "mixed";
}

export async function destinationOf(url: URL): Promise<Destination> {
  const proxy = proxyFor(url);
  const addresses = await lookup(hostOf(url), { all: true }).catch((error) => {
    if (proxy) return [];
    throw error;
  });
  const own = Deno.networkInterfaces().map(({ address }) => address);
  const open = addresses.filter(({ address }) => isPublicAddress(address, own)).length;
  const alike = addresses.length > 0 && (open === 0 || open === addresses.length);
  return { url, proxy, addresses, reach: !alike ? "mixed" : open ? "public" : "private" };
}

/** `pinned`: a proxy is given the judged address, as it too would look a name up again. */
function route({ url, proxy, addresses }: Destination, pinned: boolean): RequestOptions {
  if (!proxy) {
    return {
      agent: false,
      lookup: (_, { all }, done) =>
        all ? done(null, addresses) : done(null, addresses[0].address, addresses[0].family),
    };
  }
  if (!pinned && url.protocol === "http:") return { agent: new HttpProxyAgent(proxy) };
  const first = addresses.find(({ family }) => family === 4) ?? addresses[0];
  return { agent: new HttpsProxyAgent(proxy), ...pinned && { host: first.address } };
}

export function get(
  destination: Destination,
  pinned: boolean,
  signal: AbortSignal,
): Promise<IncomingMessage> {
  const { url } = destination;
  const host = hostOf(url);
  const secure = url.protocol === "https:";
  const signIn = Buffer.from(unescape(`${url.username}:${url.password}`)).toString("base64");
  const options: RequestOptions = {
    host,
    port: url.port || (secure ? 443 : 80),
    path: url.pathname + url.search,
    servername: isIP(host) ? undefined : host,
    signal,
    headers: {
      "host": url.host,
      "user-agent": `Moot/${VERSION}`,
      "accept": "text/html, */*;q=0.8",
      "accept-encoding": "gzip, br",
      ...(url.username || url.password) && { authorization: `Basic ${signIn}` },
    },
    ...route(destination, pinned),
  };
  return new Promise((resolve, reject) =>
    (secure ? https : http).get(options, resolve).on("error", reject)
  );
}
