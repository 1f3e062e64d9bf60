// Members whose provider Moot is waiting for, with the seconds that are left.
import { useEffect, useState } from "preact/hooks";
import { secondsLeft, type Wait } from "../../src/contract/live.ts";
import { type BaseProceeding, nameOf } from "../../src/rules/core/proceeding.ts";
import { Message, Notice } from "../ui/index.ts";
import { useLive } from "./live.ts";

function WaitNotice(
  { proceeding, seat, wait }: { proceeding: BaseProceeding; seat: string; wait: Wait },
) {
  const [, setTick] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setTick((tick) => tick + 1), 1000);
    return () => clearInterval(timer);
  }, []);
  return (
    <Notice tone="warn" title={`Waiting for ${nameOf(proceeding, seat)}`}>
      <Message text={wait.cause} remedies={proceeding.remedies} />{" "}
      {/* A timer is not read aloud at each change. */}
      <span role="timer" aria-live="off">
        {`Asking again in ${secondsLeft(wait, Date.now())} s.`}
      </span>
    </Notice>
  );
}

export function Waits({ proceeding }: { proceeding: BaseProceeding }) {
  const waits = useLive((stream) => stream.waits);
  return (
    <>
      {Object.entries(waits).map(([seat, wait]) => (
        <WaitNotice key={seat} proceeding={proceeding} seat={seat} wait={wait} />
      ))}
    </>
  );
}
