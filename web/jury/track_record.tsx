import type { Jury } from "../../src/rules/jury/state.ts";
import { api, read } from "../api.ts";
import { Notice, useLoad } from "../ui/index.ts";

export function TrackRecordNote({ jury: { id, status } }: { jury: Jury }) {
  const { data } = useLoad(() => read(api.meetings[":id"].$get({ param: { id } })), [id, status]);
  const record = data && "trackRecord" in data && data.trackRecord;
  if (!record) return null;
  return (
    <Notice tone={record.warning ? "warn" : "neutral"} title="Track record">
      <p>{record.summary}</p>
      {record.warning && <p>{record.warning}</p>}
    </Notice>
  );
}
