import type { Removals } from "../../src/contract/history_responses.ts";
import type { LabelChange } from "../../src/contract/history_requests.ts";
import { Refusal } from "../../src/rules/core/refusal.ts";
import { api, read } from "../api.ts";
import { confirm, count, dateTime, toast } from "../ui/index.ts";
import { changed } from "./changes.ts";

/** Makes a change, asking first if retention would then delete meetings. False if declined. */
export async function withWarning(change: (confirmed: boolean) => Promise<unknown>) {
  try {
    await change(false);
  } catch (error) {
    if (!(error instanceof Refusal) || error.code !== "needs-confirmation") throw error;
    const { count: total, first } = error.details as Removals;
    const body = (
      <>
        <p>{error.message}</p>
        <ul>
          {first.map(({ id, title, updatedAt }) => (
            <li key={id}>
              {title} <span class="muted">({dateTime(updatedAt)})</span>
            </li>
          ))}
          {total > first.length && <li>and {count(total - first.length)} more</li>}
        </ul>
      </>
    );
    const question = { title: "Delete older meetings?", action: "Delete and go on", danger: true };
    if (!await confirm({ ...question, body })) return false;
    await change(true);
  }
  changed();
  return true;
}

export function relabel(id: string, change: LabelChange): Promise<boolean> {
  return withWarning((confirmed) =>
    read(api.meetings[":id"].labels.$patch({ param: { id }, json: { ...change, confirmed } }))
  );
}

/** Asks first, listing what is deleted. `beforeDeleting` navigates away from the meeting's page. */
export async function deleteMeeting(id: string, beforeDeleting: () => void): Promise<void> {
  const meeting = api.meetings[":id"];
  const { title, goes, stays } = await read(meeting.deletion.$get({ param: { id } }));
  const body = (
    <>
      <p>Deleting “{title}” removes for good:</p>
      <ul>{goes.map((line) => <li key={line}>{line}</li>)}</ul>
      {stays.map((line) => <p key={line} class="muted">{line}</p>)}
    </>
  );
  if (!await confirm({ title: "Delete this meeting?", body, action: "Delete", danger: true })) {
    return;
  }
  beforeDeleting();
  await read(meeting.$delete({ param: { id } }));
  changed();
  toast("Deleted");
}
