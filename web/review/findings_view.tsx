// A review as it is read: its result, its files, and its findings in the code.
import { useEffect, useState } from "preact/hooks";
import { isLive } from "../../src/rules/core/log.ts";
import type { Meeting } from "../../src/rules/meeting/state.ts";
import { findingsHeadline, findingsOf } from "../../src/rules/review/findings.ts";
import { api } from "../api.ts";
import { CandidatePanel } from "../candidate/candidate_panel.tsx";
import { parseDiff } from "../diff/diff.ts";
import { beside } from "../meeting/rail/rail.tsx";
import { Dock } from "../meeting/steering/dock.tsx";
import { EarlierSessions } from "../meeting/verdict/verdict.tsx";
import { ErrorNotice, Loading, useLoad } from "../ui/index.ts";
import { ChangeView, FindingCards } from "./change_view.tsx";
import { DismissalList } from "./dismissals.tsx";
import { FileList } from "./file_list.tsx";
import { type FindingFilter, FindingFilters, passes } from "./filters.tsx";
import { FindingIndex } from "./finding_index.tsx";
import { incompleteHeadline, ReviewOutcome } from "./outcome.tsx";
import { ReviewProgress } from "./progress.tsx";
import { useArrival } from "./use_target.ts";

export function FindingsView({ meeting, target }: { meeting: Meeting; target: string }) {
  const { id, status } = meeting;
  const diff = meeting.workspace?.change?.diff;
  const { data: files, error, loading, reload } = useLoad(async (signal) => {
    if (!diff) return undefined;
    const response = await api.meetings[":id"].change.$get({ param: { id } }, { init: { signal } });
    return parseDiff(await response.text(), diff.files);
  }, [diff?.sha256]);
  const { findings, setAside } = findingsOf(meeting);
  const all = [...findings, ...setAside];
  const [filter, setFilter] = useState<FindingFilter>([]);
  const shown = findings.filter((finding) => passes(finding, filter));
  // A link may name a finding that was merged into another, or one that the filter hides.
  const aimed = all.find((each) => [each, ...each.duplicates].some(({ id }) => id === target));
  const anchor = aimed?.id ?? target;
  useEffect(() => void (aimed && !passes(aimed, filter) && setFilter([])), [anchor]);
  useArrival(anchor, !loading);
  return (
    <>
      {status === "complete" && <ReviewOutcome meeting={meeting} findings={findings} />}
      {status !== "complete" && (
        <section class="card stack" aria-label="So far">
          <h2>
            {isLive(status)
              ? `${findingsHeadline({ findings })} so far`
              : incompleteHeadline(findings)}
          </h2>
          <ReviewProgress meeting={meeting} />
          <FindingIndex findings={findings} />
        </section>
      )}
      <CandidatePanel meeting={meeting} />
      <EarlierSessions meeting={meeting} />
      <div class="review-body">
        <FileList meeting={meeting} findings={findings} open={beside.value} />
        <div class="stack review-main">
          {all.length > 1 && (
            <FindingFilters meeting={meeting} all={all} filter={filter} onChange={setFilter} />
          )}
          <ErrorNotice error={error} onRetry={reload} />
          {diff && loading && <Loading />}
          {diff && files && !loading && (
            <ChangeView
              meeting={meeting}
              findings={shown}
              diff={diff}
              files={files}
              target={anchor}
            />
          )}
          {(!diff || error) && <FindingCards title="Findings" meeting={meeting} findings={shown} />}
          <FindingCards
            title="Set aside"
            meeting={meeting}
            findings={setAside.filter((finding) => passes(finding, filter))}
          />
          {meeting.workspace && <DismissalList path={meeting.workspace.path} />}
        </div>
      </div>
      {status !== "complete" && <Dock meeting={meeting} />}
    </>
  );
}
