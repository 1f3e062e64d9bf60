import { useEffect, useRef, useState } from "preact/hooks";

const NEAR_THE_END = 48;

const page = document.documentElement;
const toEnd = () => scrollTo(0, page.scrollHeight);

/**
 * Keeps the newest words in view while the meeting is live, until the reader scrolls back. One who
 * is still following at the close is taken to the verdict.
 */
export function useFollowing(live: boolean): { following: boolean; follow(): void } {
  const [following, setFollowing] = useState(live && !location.hash);
  const wasLive = useRef(live);

  useEffect(() => {
    if (live && !wasLive.current) setFollowing(true);
    if (!live && wasLive.current && following) {
      const verdict = document.getElementById("verdict");
      verdict ? verdict.scrollIntoView() : toEnd();
    }
    wasLive.current = live;
    if (!live) return;
    let lastY = scrollY;
    const onScroll = () => {
      if (page.scrollHeight - innerHeight - scrollY < NEAR_THE_END) setFollowing(true);
      else if (scrollY < lastY) setFollowing(false);
      lastY = scrollY;
    };
    addEventListener("scroll", onScroll);
    return () => removeEventListener("scroll", onScroll);
  }, [live]);

  useEffect(() => {
    if (!live || !following) return;
    const growth = new ResizeObserver(toEnd);
    growth.observe(document.body);
    return () => growth.disconnect();
  }, [live, following]);

  return { following, follow: () => setFollowing(true) };
}
