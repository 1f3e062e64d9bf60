import { computed, signal } from "@preact/signals";
import { connect } from "../src/client/client.ts";
import { stored } from "./ui/index.ts";

export { read } from "../src/client/client.ts";

/** Not a cookie, as a browser sends those to every port of this host. */
export const credential = stored<string | null>("credential", null);
const refused = signal<string | null>(null);

export const signedIn = computed(() => !!credential.value && credential.value !== refused.value);

/** A client that sends the current credential through `send`, and notes when it is refused. */
export const signedInClient = (send: typeof fetch) =>
  connect(location.origin, "", async (input, init) => {
    const token = credential.value;
    const headers = new Headers(init?.headers);
    headers.set("authorization", `Bearer ${token}`);
    const response = await send(input, { ...init, headers });
    if (response.status === 401) refused.value = token;
    return response;
  });

export const api = signedInClient(fetch);

/** Saves an answer as a file, under the name that the server gives it. */
export async function download(
  request: Promise<Pick<Response, "headers" | "blob">>,
): Promise<void> {
  const response = await request;
  const link = document.createElement("a");
  link.download = response.headers.get("content-disposition")?.match(/filename="(.+)"/)?.[1] ?? "";
  link.href = URL.createObjectURL(await response.blob());
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** Holds a stream open whenever the tab is visible. Returns the function that ends it for good. */
export function whileVisible(listen: (signal: AbortSignal) => unknown): () => void {
  let listening: AbortController | undefined;
  function update(): void {
    listening?.abort();
    if (!document.hidden) listen((listening = new AbortController()).signal);
  }
  update();
  document.addEventListener("visibilitychange", update);
  return () => {
    listening?.abort();
    document.removeEventListener("visibilitychange", update);
  };
}
