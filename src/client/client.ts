// The typed client that the web app, the command line and MCP share.
import { hc } from "hono/client";
import { Refusal } from "../rules/core/refusal.ts";
import type { Api } from "../server/api.ts";

/** `await read(api.meetings.$post({ json }))` gives the typed body. */
export { parseResponse as read } from "hono/client";

export type Client = ReturnType<typeof hc<Api>>;

/** The server could not be reached at all. */
export class Unreachable extends Refusal {
  constructor(url: string) {
    super("unavailable", `The Moot server at ${url} does not answer.`);
  }
}

/** Any answer but a success is thrown as the server's own `Refusal`. */
export function connect(url: string, token: string, send: typeof fetch = fetch): Client {
  return escapingParams(hc<Api>(`${url}/api`, {
    headers: { authorization: `Bearer ${token}` },
    async fetch(input: RequestInfo | URL, init?: RequestInit): Promise<Response> {
      const response = await send(input, { ...init, redirect: "error" }).catch((error) => {
        throw init?.signal?.aborted || error instanceof Refusal ? error : new Unreachable(url);
      });
      if (response.ok) return response;
      const { error } = await response.json().catch(() => ({}));
      const message = error?.message ?? `The server answered with status ${response.status}.`;
      const said = { message, remedies: error?.remedies };
      throw new Refusal(error?.code ?? "unavailable", said, error?.details);
    },
  }));
}

/** Hono's client puts a parameter into the path as it is, where `a/b`, `..` or nothing changes the route. */
function escapingParams<Node>(node: Node): Node {
  if (typeof node !== "function") return node;
  return new Proxy(node, {
    get: (target, key) => escapingParams(Reflect.get(target, key)),
    apply(target, _, [args, options]) {
      const params = Object.entries<string>(args?.param ?? {})
        .map(([name, value]) => [name, encodeURIComponent(value.replace(/^\.{0,2}$/, "$& "))]);
      return target({ ...args, param: Object.fromEntries(params) }, options);
    },
  });
}
