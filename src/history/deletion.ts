// What deleting a meeting removes: its folder, and its checkouts and branch.
import type { Deletion } from "../contract/history_responses.ts";
import { ifMissing } from "../lib/errors.ts";
import { byteSize, plural } from "../lib/format.ts";
import type { Proceeding } from "../rules/procedures.ts";
import { namesIn, sizeOf } from "../store/files.ts";
import type { Store } from "../store/store.ts";
import { branchOf, removeTree, workOf } from "../workspace/write/checkout.ts";
import { findOwner, removeCandidateWork } from "../workspace/write/mod.ts";

const asMeeting = (state: Proceeding | null) => state?.procedure === "meeting" ? state : null;

/** `state` is null for a record that cannot be read. */
export async function itemise(
  store: Store,
  id: string,
  state: Proceeding | null,
): Promise<Pick<Deletion, "goes" | "stays">> {
  const { work, workspace } = asMeeting(state) ?? {};
  const documents = state?.documents.map(({ name }) => name) ?? [];
  const files = await namesIn(store.folder(id)).catch(ifMissing) ?? [];
  const patches = files.filter((name) => /\.(diff|patch)$/.test(name));
  const workFolder = workOf({ dataDir: store.dataDir, meetingId: id });
  const checkouts = await namesIn(workFolder).catch(ifMissing) ?? [];
  const neverApplied = work?.fate === "open" ? ", with its unapplied candidate" : "";
  const hasBranch = workspace && !workspace.target &&
    (work ? work.fate !== "discarded" : checkouts.length > 0);
  const owner = hasBranch &&
    await findOwner({ dataDir: store.dataDir, meetingId: id, path: workspace.path });
  const goes = [
    `The record and its copy in the search index (${byteSize(await sizeOf(store.folder(id)))})`,
    documents.length &&
    `The text of ${plural(documents.length, "document")}: ${documents.join(", ")}`,
    patches.length && `Kept diffs and patches: ${patches.sort().join(", ")}`,
    checkouts.length && `Kept checkouts, in ${workFolder}`,
    owner &&
    `The branch ${branchOf(id)} in ${workspace.path}${neverApplied}`,
  ];
  const stays = [
    workspace && `Your working tree and any applied merge stay as they are.`,
    hasBranch && !owner &&
    `The repository is no longer at ${workspace.path}, so its branch ${branchOf(id)} stays.`,
    !state && `The record is damaged, so if it had a branch ${branchOf(id)}, that stays.`,
  ];
  const lines = (items: unknown[]) => items.filter((item) => typeof item === "string");
  return { goes: lines(goes), stays: lines(stays) };
}

/** Refuses while the branch is checked out, or holds the owner's own commits. */
export function removeWork(dataDir: string, id: string, state: Proceeding | null): Promise<void> {
  const path = asMeeting(state)?.workspace?.path;
  const work = { dataDir, meetingId: id };
  return path ? removeCandidateWork({ ...work, path }) : removeTree(workOf(work));
}
