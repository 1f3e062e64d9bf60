import assert from "node:assert/strict";
import { inProcessMoot, until } from "../support/moot.ts";

Deno.test("a socket passes the same guards as a request, and carries the same answer", async () => {
  await using moot = await inProcessMoot();
  const { url, token } = await moot.server();
  function open(route, credential, headers = {}) {
    const protocols = ["moot", credential];
    const socket = new WebSocket(`${url}/api${route}`, { protocols, headers });
    socket.binaryType = "arraybuffer";
    const heard = { socket, text: "", closed: new Promise((done) => socket.onclose = done) };
    socket.onmessage = ({ data }) =>
      heard.text += typeof data === "string" ? `${data} ` : new TextDecoder().decode(data);
    return heard;
  }
  const whole = (heard) => heard.closed.then(() => heard.text);

  assert.match(await whole(open("/history/changes", "wrong")), /^401 .*"unauthorized"/);
  assert.match(await whole(open("/meetings/nothing/events", token)), /^404 .*"not-found"/);
  assert.equal(await whole(open("/history/changes", token, { origin: "http://localhost:1" })), "");

  const changes = open("/history/changes", token);
  await until(() => /^200 .*event: changed/s.test(changes.text), "the first event");
  changes.socket.close();
  await changes.closed;
});
