import { useEffect, useState } from "preact/hooks";
import type { AlikeRequest } from "../../src/contract/history_requests.ts";
import type { AlikeVerdicts } from "./alike_verdicts.tsx";

/** Its code is fetched once there is a question. */
export function AskedBefore(props: AlikeRequest) {
  const [loaded, setLoaded] = useState<{ AlikeVerdicts: typeof AlikeVerdicts }>();
  const isAsked = !!props.question;
  useEffect(() => {
    if (isAsked) import("./alike_verdicts.tsx").then(setLoaded, () => {});
  }, [isAsked]);
  return loaded && isAsked ? <loaded.AlikeVerdicts {...props} /> : null;
}
