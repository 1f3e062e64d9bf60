// An https git server on loopback: git's own CGI backend behind a throwaway certificate.
import { Buffer } from "node:buffer";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { generate } from "selfsigned";
import { systemPath } from "../support/moot.ts";

/** Serves the repositories below `root`. Those under `private/` want the password `sesame`. */
export async function startGitServer(root) {
  const altNames = [{ type: 7, ip: "127.0.0.1" }];
  const { cert, private: key } = await generate([{ name: "commonName", value: "127.0.0.1" }], {
    keyType: "ec",
    algorithm: "sha256",
    extensions: [{ name: "basicConstraints", cA: true }, { name: "subjectAltName", altNames }],
  });
  const certificate = join(root, "certificate.pem");
  writeFileSync(certificate, cert);
  const options = { hostname: "127.0.0.1", port: 0, cert, key, onListen() {} };
  const server = Deno.serve(options, (request) => answerGit(root, request));
  return {
    url: `https://127.0.0.1:${server.addr.port}`,
    env: { GIT_SSL_CAINFO: certificate },
    [Symbol.asyncDispose]: () => server.shutdown(),
  };
}

export async function answerGit(root, request) {
  const { pathname, search } = new URL(request.url);
  const signedIn = request.headers.get("authorization") === `Basic ${btoa("owner:sesame")}`;
  if (pathname.startsWith("/private/") && !signedIn) {
    return new Response(null, { status: 401, headers: { "www-authenticate": "Basic" } });
  }
  const backend = new Deno.Command("git", {
    args: ["http-backend"],
    stdin: "piped",
    stdout: "piped",
    stderr: "null",
    clearEnv: true,
    env: {
      PATH: systemPath(),
      GIT_PROJECT_ROOT: root,
      GIT_HTTP_EXPORT_ALL: "1",
      GIT_PROTOCOL: request.headers.get("git-protocol") ?? "",
      REQUEST_METHOD: request.method,
      PATH_INFO: pathname.replace(".git/", "/"),
      QUERY_STRING: search.slice(1),
      CONTENT_TYPE: request.headers.get("content-type") ?? "",
    },
  }).spawn();
  await (request.body?.pipeTo(backend.stdin) ?? backend.stdin.close());
  const output = Buffer.from((await backend.output()).stdout);
  const split = output.indexOf("\r\n\r\n");
  const headers = new Headers(
    `${output.subarray(0, split)}`.split("\r\n").map((line) => line.split(": ")),
  );
  return new Response(output.subarray(split + 4), {
    status: parseInt(headers.get("status") ?? "200"),
    headers,
  });
}
