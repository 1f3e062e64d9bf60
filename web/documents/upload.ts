import { MAX_FILE_BYTES, OVERSIZE } from "../../src/contract/document_limits.ts";
import type { DocumentFacts } from "../../src/rules/core/document.ts";
import { api, read, signedInClient } from "../api.ts";

/** A file, or the address of a page or document. */
export type Attachable = File | string;

type OnProgress = (share: number) => void;

/** Stands in for `fetch`, which cannot tell how much it has sent. */
function sendReporting(onProgress: OnProgress): typeof fetch {
  return (url, init = {}) =>
    new Promise((resolve, reject) => {
      init.signal?.throwIfAborted();
      const request = new XMLHttpRequest();
      request.open(init.method ?? "GET", `${url}`);
      new Headers(init.headers).forEach((value, name) => request.setRequestHeader(name, value));
      request.upload.onprogress = ({ loaded, total }) => onProgress(loaded / total);
      request.onload = () => {
        const headers = { "content-type": "application/json" };
        resolve(new Response(request.responseText, { status: request.status, headers }));
      };
      request.onerror = request.onabort = reject;
      init.signal?.addEventListener("abort", () => request.abort());
      request.send(init.body as Blob | undefined);
    });
}

export async function upload(
  file: Attachable,
  included: boolean,
  signal: AbortSignal,
  onProgress: OnProgress,
): Promise<DocumentFacts> {
  if (typeof file === "string") {
    onProgress(1);
    const json = { url: file, include: included };
    return await read(api.documents.fetch.$post({ json }, { init: { signal } }));
  }
  if (file.size > MAX_FILE_BYTES) throw new Error(OVERSIZE);
  // A dropped folder arrives as a file that cannot be read.
  await file.slice(0, 1).arrayBuffer().catch(() => {
    throw new Error("It could not be opened. If it is a folder, zip it first.");
  });
  const reporting = signedInClient(sendReporting(onProgress));
  const query = { name: file.name, include: included ? "true" as const : undefined };
  return await read(reporting.documents.$post({ query }, { init: { body: file, signal } }));
}
