// The review of one past bug, in a checkout that lasts as long as the driver.
import { mkdir, rmdir } from "node:fs/promises";
import { dirname, join } from "node:path";
import { hearingOf } from "../../rules/eval/hearings.ts";
import { type Evaluation, isGraded } from "../../rules/eval/state.ts";
import type { Meeting } from "../../rules/meeting/state.ts";
import type { Store } from "../../store/store.ts";
import { checkOutBug } from "../../workspace/past_fixes/checkout.ts";
import { openFixSource } from "../../workspace/past_fixes/source.ts";
import { scanFolder } from "../../workspace/scan.ts";
import { searchForSecrets } from "../../workspace/secret_files.ts";
import { surveyWorkspace } from "../../workspace/survey.ts";
import { removeTree, workOf } from "../../workspace/write/checkout.ts";
import type { Driver } from "../driver.ts";
import { openMeetingDriver } from "../meeting/driver.ts";

export async function openReviewDriver(
  store: Store,
  journal: { state: Evaluation },
  index: number,
): Promise<Driver<Meeting>> {
  const { dataDir } = store;
  const name = { of: "review", index } as const;
  const { repository } = journal.state;
  const review = hearingOf(journal.state, name);
  if (!repository || review.procedure !== "meeting") throw new Error("The eval has no reviews.");
  const bug = repository.bugs[index];
  // Its folders lie within the eval's own, so they go when that is deleted.
  const id = `${review.id}/${index + 1}`;
  const meetingFolder = store.folder(id);
  const work = workOf({ dataDir, meetingId: id });
  const path = join(work, "code");

  async function removeFiles(): Promise<void> {
    await removeTree(work);
    await rmdir(dirname(work)).catch(() => {}); // It stays while it holds another review's.
    if (isGraded(journal.state, name)) await removeTree(meetingFolder);
  }

  try {
    const source = await openFixSource(repository.path, dataDir);
    const { folder, rules } = source;
    await removeTree(work);
    await mkdir(work, { recursive: true, mode: 0o700 });
    await checkOutBug(source, bug, path);
    // A secret that the owner keeps in a file of its own today may once have been in the code.
    const { gate } = await searchForSecrets(folder, await scanFolder(folder, rules), rules);
    const workspace = review.workspace ?? await surveyWorkspace({
      path,
      throwaway: true,
      dataDir,
      meetingFolder,
      gate,
      exclude: rules.exclude,
      include: [],
      read: bug.files.map(({ path }) => `/${path}`),
      level: "read-only",
      change: { base: null },
      review: true,
      acknowledge: false,
    });
    const exclude = [...new Set([...workspace.exclude, ...rules.exclude])];
    const meeting = { ...review, id, workspace: { ...workspace, path, exclude } };
    const driver = await openMeetingDriver(store, meeting, { gate });
    return {
      opening: review.workspace ? [] : [{ type: "checked-out", index, workspace }],
      question: driver.question.bind(driver),
      perform: driver.perform?.bind(driver),
      close: () => Promise.resolve(driver.close?.()).finally(removeFiles),
    };
  } catch (error) {
    await removeFiles();
    throw error;
  }
}
