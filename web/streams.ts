// The client for answers that never end. Over HTTP/1.1 they would use up the browser's six
// connections to the server, which all its windows share, so they go over WebSockets.
import { SOCKET_PROTOCOL } from "../src/contract/socket.ts";
import { credential, signedInClient } from "./api.ts";

function overSocket(url: string, signal?: AbortSignal | null): Promise<Response> {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const protocols = [SOCKET_PROTOCOL, credential.peek() ?? ""];
    const socket = new WebSocket(url.replace("http", "ws"), protocols);
    socket.binaryType = "arraybuffer";
    // A socket that is closed while it connects logs an error.
    function hangUp(): void {
      if (socket.readyState === WebSocket.CONNECTING) socket.onopen = hangUp;
      else socket.close();
    }
    signal?.addEventListener("abort", hangUp);
    let wanted = true;
    const body = new ReadableStream({
      start(controller) {
        socket.onmessage = ({ data }) => {
          if (typeof data === "string") resolve(new Response(body, { status: Number(data) }));
          else if (wanted) controller.enqueue(new Uint8Array(data));
        };
        socket.onclose = () => {
          signal?.removeEventListener("abort", hangUp);
          reject(new Error("The socket closed."));
          if (wanted) controller.close();
        };
      },
      cancel() {
        wanted = false;
        hangUp();
      },
    });
  });
}

export const streams = signedInClient(async (url, init) => {
  // HTTPS brings HTTP/2, which has no such limit.
  if (location.protocol === "https:") return await fetch(url, init);
  // After failed sockets a browser holds back the next, for up to a minute. So ask if it is up.
  await fetch("/", { method: "HEAD" });
  // A proxy may not pass sockets on.
  return await overSocket(`${url}`, init?.signal).catch(() => fetch(url, init));
});
