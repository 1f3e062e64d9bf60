// Answers a GET over a WebSocket. A browser allows six HTTP/1.1 connections to a server, over all
// its windows, and does not count sockets among them. The first message is the status, and the rest
// are the body.
import { SOCKET_PROTOCOL } from "../contract/socket.ts";

const MAX_UNSENT_BYTES = 1024 * 1024;
const DRAIN_MS = 50;

export const asksForSocket = ({ headers }: Request): boolean =>
  headers.get("upgrade")?.toLowerCase() === "websocket" &&
  !!headers.get("sec-websocket-protocol")?.startsWith(`${SOCKET_PROTOCOL},`);

/** `handle` gets an ordinary request, so every guard applies. */
export async function answerOverSocket(
  request: Request,
  handle: (request: Request) => Response | Promise<Response>,
): Promise<Response> {
  // A page cannot give a socket any other header, and an address may end up in a proxy's log.
  const headers = new Headers(request.headers);
  const credential = headers.get("sec-websocket-protocol")?.split(",")[1].trim();
  headers.set("authorization", `Bearer ${credential}`);
  const answer = await handle(new Request(request.url, { headers }));
  // Unlike a response, a socket can be read by another site's page.
  if (answer.status === 403 || !answer.body) return answer;
  const body = answer.body.getReader();
  const hangUp = () => void body.cancel().catch(() => {});
  try {
    const { socket, response } = Deno.upgradeWebSocket(request, { protocol: SOCKET_PROTOCOL });
    socket.onopen = () =>
      relay(answer.status, body, socket).catch(hangUp).finally(() => socket.close());
    socket.onclose = socket.onerror = hangUp;
    return response;
  } catch {
    hangUp();
    return new Response("That is not a WebSocket handshake.", { status: 400 });
  }
}

async function relay(
  status: number,
  body: ReadableStreamDefaultReader<Uint8Array<ArrayBuffer>>,
  socket: WebSocket,
): Promise<void> {
  socket.send(`${status}`);
  for (let chunk = await body.read(); !chunk.done; chunk = await body.read()) {
    socket.send(chunk.value);
    // What is not read stays in the event stream, which cuts off a viewer that is far behind.
    while (socket.readyState === WebSocket.OPEN && socket.bufferedAmount > MAX_UNSENT_BYTES) {
      await new Promise((done) => setTimeout(done, DRAIN_MS));
    }
  }
}
