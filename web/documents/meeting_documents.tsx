import { isLive } from "../../src/rules/core/log.ts";
import type { BaseProceeding } from "../../src/rules/core/proceeding.ts";
import { api, read } from "../api.ts";
import { Button, confirm, Disclosure, ErrorNotice, useAction, useLoad } from "../ui/index.ts";
import { DocumentRow } from "./document_row.tsx";

const documents = api.meetings[":id"].documents;
/** A longer list would push the verdict off the screen. */
const UNFOLDED = 2;

interface Props {
  id: string;
  meeting: Pick<BaseProceeding, "documents" | "status">;
}

export function MeetingDocuments(props: Props) {
  return props.meeting.documents.length ? <DocumentList {...props} /> : null;
}

function DocumentList({ id, meeting }: Props) {
  const { data, reload } = useLoad(() => read(documents.$get({ param: { id } })), [id]);
  const forget = useAction(async () => {
    const agreed = await confirm({
      title: "Remove the documents' text?",
      body:
        "Their pictures go too, and a later session cannot read them. Their names, and what members quoted, stay.",
      action: "Remove",
      danger: true,
    });
    if (!agreed) return;
    await documents.$delete({ param: { id } });
    reload();
  });
  const names = meeting.documents.map(({ name }) => name);
  const previewOf = (document: string) => () =>
    read(documents[":document"].preview.$get({ param: { id, document } }));
  const imageOf = (document: string) => (at: number) =>
    read(documents[":document"].images[":at"].$get({ param: { id, document, at: `${at}` } }));
  return (
    <Disclosure summary="Documents" detail={names.join(", ")} open={names.length <= UNFOLDED}>
      <ul class="documents plain" aria-label="Documents">
        {meeting.documents.map((facts) => (
          <DocumentRow
            key={facts.id}
            facts={facts}
            image={imageOf(facts.id)}
            preview={data?.kept ? previewOf(facts.id) : undefined}
          />
        ))}
      </ul>
      {data?.kept === false && <p class="hint">The documents' text has been removed.</p>}
      {data?.kept && !isLive(meeting.status) && (
        <div class="row">
          <Button small variant="quiet" icon="trash" onClick={forget.run}>
            Remove the documents' text
          </Button>
        </div>
      )}
      <ErrorNotice error={forget.error} />
    </Disclosure>
  );
}
