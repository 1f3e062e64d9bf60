// Which network addresses are public, and how a web address goes on the record.
import ipaddr from "ipaddr.js";
import { Refusal } from "../../rules/core/refusal.ts";

/** Only this much of IPv6 is routed. The rest holds, among others, IPv4's oldest disguise. */
const GLOBAL_IPV6 = ipaddr.parseCIDR("2000::/3");
const CREDENTIAL =
  /token|secret|passw|credential|signature|api_?key|session|^x-(amz|goog)-|(^|[_-])(key|sig|auth|code|jwt|pwd|pass|sid)$|(access|auth|resource|rl)key/i;

/** The IPv4 address that a mapped or NAT64 one stands for. Any other stays as it is. */
function unwrapped(address: string): ipaddr.IPv4 | ipaddr.IPv6 {
  const parsed = ipaddr.process(address);
  const translated = parsed.kind() === "ipv6" && parsed.match(ipaddr.parseCIDR("64:ff9b::/96"));
  return translated ? ipaddr.fromByteArray(parsed.toByteArray().slice(12)) : parsed;
}

/** `own` are this machine's addresses, which reach its private services whatever their range. */
export function isPublicAddress(address: string, own: string[] = []): boolean {
  const parsed = unwrapped(address);
  return parsed.range() === "unicast" && (parsed.kind() === "ipv4" || parsed.match(GLOBAL_IPV6)) &&
    !own.some((each) => `${unwrapped(each)}` === `${parsed}`);
}

/** The URL parser has already turned odd spellings, such as 0x7f.1, into the usual one. */
export const hostOf = (url: URL): string => url.hostname.replace(/^\[|\]$/g, "");

export function webAddress(text: string, base?: URL): URL {
  const url = URL.parse(text, base);
  if (url?.protocol === "http:" || url?.protocol === "https:") return url;
  const what = base ? `${recordedAddress(base)} redirects to an address that` : "That address";
  throw new Refusal("invalid", `${what} is not a valid http:// or https:// one.`);
}

/** Without its sign-in, its fragment and the parameters that are named like credentials. */
export function recordedAddress({ origin, pathname, search }: URL): string {
  const kept = search.slice(1).split("&").filter((pair) =>
    pair && !CREDENTIAL.test([...new URLSearchParams(pair).keys()][0])
  );
  const path = pathname.replace(/;jsessionid=[^/]*/i, "");
  return origin + path + (kept.length ? `?${kept.join("&")}` : "");
}
