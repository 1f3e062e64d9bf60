import { alikeLine, pathOf } from "../../src/contract/history.ts";
import type { AlikeRequest } from "../../src/contract/history_requests.ts";
import { quoted, subjectOf } from "../../src/lib/text.ts";
import { api, read } from "../api.ts";
import { Notice, useDebounced, useLoad } from "../ui/index.ts";

export function AlikeVerdicts(request: AlikeRequest) {
  const settled = useDebounced(JSON.stringify(request));
  const { data: found } = useLoad(() => read(api.recall.alike.$post({ json: request })), [settled]);
  if (!found?.length) return null;
  return (
    <div role="status">
      <Notice tone="accent" title="A question like this was asked before">
        <ul class="stack tight plain">
          {found.map((each) => (
            <li key={each.id}>
              <a href={pathOf(each)} dir="auto">{each.question}</a>
              <p dir="auto">{quoted(subjectOf(each.decided))}</p>
              <p class="hint">{alikeLine(each)}</p>
            </li>
          ))}
        </ul>
      </Notice>
    </div>
  );
}
