// Members whose provider Moot is waiting for, with the seconds that are left.
import { useEffect, useState } from "preact/hooks";
import { secondsLeft, type Wait } from "../../src/contract/live.ts";
import { type BaseProceeding, nameOf } from "../../src/rules/core/proceeding.ts";
import { Message, Notice } from "../ui/index.ts";
import { useLive } from "./live.ts";

function Countdown({ wait }: { wait: Wait }) {
  const [, setTick] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setTick((tick) => tick + 1), 1000);
    return () => clearInterval(timer);
  }, []);
  const left = secondsLeft(wait, Date.now());
  return <span role="timer" aria-live="off">{`Asking again in ${left} s.`}</span>;
}

/** One notice for all, as an outage often holds up every seat. It explains the longest wait. */
export function Waits({ proceeding }: { proceeding: BaseProceeding }) {
  const waits = useLive((stream) => stream.waits);
  const [longest] = Object.values(waits).sort((a, b) => b.until - a.until);
  if (!longest) return null;
  const names = Object.keys(waits).sort().map((seat) => nameOf(proceeding, seat));
  return (
    <Notice tone="warn" title={`Waiting for ${names.join(", ")}`}>
      <Message text={longest.cause} remedies={proceeding.remedies} /> <Countdown wait={longest} />
    </Notice>
  );
}
