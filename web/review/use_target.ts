import { useLocation } from "preact-iso";
import { useEffect, useState } from "preact/hooks";

const named = (): string => location.hash.slice(1);

/** What the address names after its `#`. */
export function useTarget(): string {
  const [target, setTarget] = useState(named);
  useEffect(() => {
    const follow = () => setTarget(named());
    follow();
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, [useLocation()]);
  return target;
}

/** Brings it into view, which the browser cannot while it is yet to be drawn. */
export function useArrival(target: string, ready: boolean): void {
  useEffect(() => {
    const frame = requestAnimationFrame(() => {
      const element = document.getElementById(target);
      const focused = element?.matches("details") ? element.querySelector("summary") : element;
      focused?.focus({ preventScroll: true });
      element?.scrollIntoView();
    });
    return () => cancelAnimationFrame(frame);
  }, [target, ready]);
}
