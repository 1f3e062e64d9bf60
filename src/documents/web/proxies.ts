// Reads the proxy variables as Deno's `fetch` does, for requests that cannot go through `fetch`.
import ipaddr from "ipaddr.js";
import { Refusal } from "../../rules/core/refusal.ts";
import { hostOf } from "./addresses.ts";

type Environment = (name: string) => string | undefined;

function exempts(entry: string, host: string): boolean {
  if (entry === "*") return true;
  if (!ipaddr.isValid(host)) return `.${host}`.endsWith(`.${entry.replace(/^\./, "")}`);
  if (!ipaddr.isValidCIDR(entry)) return entry === host;
  const address = ipaddr.parse(host);
  const range = ipaddr.parseCIDR(entry);
  return address.kind() === range[0].kind() && address.match(range);
}

export function proxyFor(url: URL, env: Environment = Deno.env.get): URL | null {
  const variable = (name: string) => env(name.toUpperCase()) || env(name);
  const address = variable("all_proxy") || variable(`${url.protocol.slice(0, -1)}_proxy`);
  const exempt = variable("no_proxy")?.toLowerCase().split(",").map((entry) => entry.trim());
  if (!address || exempt?.some((entry) => exempts(entry, hostOf(url)))) return null;
  const proxy = URL.parse(address.includes("://") ? address : `http://${address}`);
  if (proxy && /^https?:$/.test(proxy.protocol)) return proxy;
  throw new Refusal(
    "invalid",
    "Moot fetches pages only through an HTTP or HTTPS proxy. Save the page, and attach the file.",
  );
}
