// A company's own certificate authority, gateway and proxy, all on loopback.
import { connect } from "node:net";
import { createServer } from "node:http";
import { generate } from "selfsigned";

/** An authority's certificate, and a server's certificate and key that it signed. */
export async function makeAuthority(hostnames) {
  const options = { keyType: "ec", algorithm: "sha256" };
  const authority = await generate([{ name: "commonName", value: "Test authority" }], {
    ...options,
    extensions: [{ name: "basicConstraints", cA: true }],
  });
  const altNames = [...hostnames.map((value) => ({ type: 2, value })), {
    type: 7,
    ip: "127.0.0.1",
  }];
  const server = await generate([{ name: "commonName", value: "Test gateway" }], {
    ...options,
    ca: { key: authority.private, cert: authority.cert },
    extensions: [{ name: "basicConstraints", cA: false }, { name: "subjectAltName", altNames }],
  });
  return { authority: authority.cert, cert: server.cert, key: server.private };
}

/** Serves the fake provider over TLS. `refuse(request)` may answer in its place. */
export function startGateway({ cert, key }, provider, refuse) {
  const options = { hostname: "127.0.0.1", port: 0, cert, key, onListen() {} };
  return Deno.serve(options, async (request) => {
    const { pathname, search } = new URL(request.url);
    const { method, headers } = request;
    const body = method === "POST" ? await request.text() : undefined;
    return refuse?.(request) ??
      await fetch(provider.url + pathname + search, { method, headers, body });
  });
}

/** Tunnels every CONNECT to `port` on loopback, whichever host it names. */
export async function startProxy(port, signIn) {
  const tunnels = [];
  const sockets = [];
  const server = createServer().on("connect", (request, client) => {
    sockets.push(client.on("error", () => {}));
    if (request.headers["proxy-authorization"] !== `Basic ${btoa(signIn)}`) {
      return client.end("HTTP/1.1 407 Proxy Authentication Required\r\n\r\n");
    }
    tunnels.push({ target: request.url, headers: request.headers });
    const gateway = connect(port, "127.0.0.1", () => {
      client.write("HTTP/1.1 200 Connection Established\r\n\r\n");
      client.pipe(gateway).pipe(client);
    });
    sockets.push(gateway.on("error", () => {}));
  });
  await new Promise((done) => server.listen(0, "127.0.0.1", done));
  return {
    address: `127.0.0.1:${server.address().port}`,
    tunnels,
    async [Symbol.asyncDispose]() {
      for (const socket of sockets) socket.destroy();
      await new Promise((done) => server.close(done));
    },
  };
}
