// Requests to a server elsewhere. Deno's fetch cannot know a server by its certificate alone, and
// would hand a plain request, credential and all, to whatever proxy the environment names.
import type { X509Certificate } from "node:crypto";
import type { IncomingMessage } from "node:http";
import type { Socket } from "node:net";
import type { ConnectionOptions, TLSSocket } from "node:tls";
import { Unreachable } from "../client/client.ts";
import { Refusal } from "../rules/core/refusal.ts";

const CONNECT_MS = 10_000;
/** A connection that is silent for three of the server's heartbeats counts as lost. */
const SILENT_STREAM_MS = 45_000;

/** Resolves once connected, and with `tls` once the handshake is over. Nothing has been sent. */
function reach(url: URL, tls?: ConnectionOptions): Promise<Socket> {
  const net = process.getBuiltinModule("node:net");
  const host = url.hostname.replace(/^\[|\]$/g, "");
  const place = { host, port: Number(url.port) || (tls ? 443 : 80) };
  const servername = net.isIP(host) ? undefined : host;
  const socket = tls
    ? process.getBuiltinModule("node:tls").connect({ ...place, servername, ...tls })
    : net.connect(place);
  const timer = setTimeout(() => socket.destroy(new Error("Timed out")), CONNECT_MS);
  return new Promise<Socket>((resolve, reject) => {
    socket.once(tls ? "secureConnect" : "connect", () => resolve(socket));
    socket.on("error", () => reject(new Unreachable(url.origin)));
  }).finally(() => clearTimeout(timer));
}

function certificateOn(socket: TLSSocket): X509Certificate {
  const { X509Certificate } = process.getBuiltinModule("node:crypto");
  return new X509Certificate(socket.getPeerCertificate().raw);
}

/** The server's certificate, unchecked. Each later connection proves that it holds the key. */
export async function shownCertificate(url: URL): Promise<X509Certificate> {
  const socket = await reach(url, { rejectUnauthorized: false }) as TLSSocket;
  const certificate = certificateOn(socket);
  socket.destroy();
  return certificate;
}

/** With `pinned`, that certificate under any name. Without, one that an authority vouches for. */
async function verified(url: URL, pinned?: string): Promise<Socket> {
  const trust = pinned ? { ca: pinned, checkServerIdentity: () => undefined } : {};
  const socket = await reach(url, { rejectUnauthorized: false, ...trust }) as TLSSocket;
  if (socket.authorized && (!pinned || certificateOn(socket).toString() === pinned)) return socket;
  socket.destroy();
  const cause = pinned
    ? "is not the one that this device paired with, or has expired. If the owner changed it, pair again with --code"
    : `is not trusted (${socket.authorizationError}). Give the whole code from \`moot pair\`, or name a private authority in NODE_EXTRA_CA_CERTS`;
  throw new Refusal("forbidden", `Nothing was sent: the certificate at ${url.origin} ${cause}.`);
}

export function transport(pinned?: string): typeof fetch {
  return async (input, init) => {
    const request = new Request(input, init);
    const url = new URL(request.url);
    const body = request.body ? await request.bytes() : undefined;
    const socket = await (url.protocol === "https:" ? verified(url, pinned) : reach(url));
    const answer = await new Promise<IncomingMessage>((resolve, reject) =>
      process.getBuiltinModule("node:http").request({
        createConnection: () => socket,
        method: request.method,
        path: url.pathname + url.search,
        headers: { ...Object.fromEntries(request.headers), host: url.host },
        signal: request.signal,
      }, resolve).on("error", reject).end(body)
    );
    if (answer.headers["content-type"] === "text/event-stream") {
      socket.setTimeout(SILENT_STREAM_MS, () => socket.destroy());
    }
    const stream = process.getBuiltinModule("node:stream").Readable.toWeb(answer);
    return new Response(stream as ReadableStream, {
      status: answer.statusCode,
      headers: answer.headers as Record<string, string>,
    });
  };
}
