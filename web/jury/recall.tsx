import { useState } from "preact/hooks";
import { pathOf, recalledRowsOf, statusLine } from "../../src/contract/history.ts";
import { quoted } from "../../src/lib/text.ts";
import { api, read } from "../api.ts";
import { dateTime, ErrorNotice, Section, TextField, useDebounced, useLoad } from "../ui/index.ts";

export function Recall() {
  const [typed, setTyped] = useState("");
  const words = useDebounced(typed);
  const { data: found, error } = useLoad(
    async () => /[^\s"]/.test(words) ? await read(api.recall.$get({ query: { words } })) : null,
    [words],
  );
  return (
    <Section title="Recall">
      <TextField
        type="search"
        label="Recall what was decided"
        hideLabel
        placeholder="What was decided about…"
        value={typed}
        onChange={setTyped}
      />
      <ErrorNotice error={error} />
      {found?.length === 0 && <p class="muted">No finished meeting or jury has those words.</p>}
      {!!found?.length && (
        <ul class="voices stack plain" aria-label="Decisions">
          {found.flatMap(recalledRowsOf).map((each, at) => (
            <li key={at}>
              <a class="serif" href={pathOf(each)} dir="auto">{each.title}</a>
              <p dir="auto">{quoted(each.decided)}</p>
              <p class="hint">{statusLine(each)} · {dateTime(each.updatedAt)}</p>
            </li>
          ))}
        </ul>
      )}
    </Section>
  );
}
