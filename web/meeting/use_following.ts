import { type Signal, useSignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";

const NEAR_THE_END = 48;

const page = document.documentElement;
const toEnd = () => scrollTo(0, page.scrollHeight);

/** Keeps the end of the page in view as it grows, until the reader scrolls back. */
function stickToEnd(following: Signal<boolean>): () => void {
  let lastY = scrollY;
  function onScroll(): void {
    const left = page.scrollHeight - innerHeight - scrollY;
    // A page that shrinks also scrolls back, but stays at its end.
    if (scrollY < lastY && left > 1) following.value = false;
    else if (left < NEAR_THE_END) following.value = true;
    lastY = scrollY;
  }
  const growth = new ResizeObserver(() => following.value && toEnd());
  growth.observe(document.body);
  addEventListener("scroll", onScroll);
  return () => {
    growth.disconnect();
    removeEventListener("scroll", onScroll);
  };
}

/** Follows a live meeting. A reader who is still following at the close is taken to the verdict. */
export function useFollowing(live: boolean): { following: boolean; follow(): void } {
  const following = useSignal(live && !location.hash);
  const wasLive = useRef(live);

  function follow(): void {
    following.value = true;
    toEnd();
  }

  useEffect(() => {
    if (live && !wasLive.current) follow();
    if (!live && following.value) {
      const verdict = document.getElementById("verdict");
      verdict ? verdict.scrollIntoView() : toEnd();
    }
    wasLive.current = live;
    return live ? stickToEnd(following) : undefined;
  }, [live]);

  return { following: following.value, follow };
}
