import { signal } from "@preact/signals";

/** Goes up when the owner comes back from another tab or program, where things may have changed. */
export const returns = signal(0);
addEventListener("focus", () => returns.value++);

/** Has the browser ask before it reloads or closes the page, until the result is called. */
export function holdPage(): () => void {
  const ask = (event: Event) => event.preventDefault();
  addEventListener("beforeunload", ask);
  return () => removeEventListener("beforeunload", ask);
}
