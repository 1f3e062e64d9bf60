import type { ComponentProps } from "preact";
import { Button } from "./button.tsx";
import { useAction } from "./hooks.ts";
import { toastingFailure } from "./toast.tsx";

/** Busy while it acts. A failure is shown as a toast. */
export function ActionButton({ act, ...rest }: ComponentProps<typeof Button> & { act(): unknown }) {
  const { run, busy } = useAction(() => toastingFailure(act));
  return <Button {...rest} busy={busy} onClick={run} />;
}
