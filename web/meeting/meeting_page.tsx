import { ErrorBoundary } from "preact-iso";
import { ProceedingPage } from "../proceeding/page.tsx";
import { lazyPage } from "../ui/lazy_page.tsx";

const MeetingLayout = lazyPage(async () => (await import("./meeting_layout.tsx")).MeetingLayout);
const ReviewLayout = lazyPage(async () =>
  (await import("../review/review_layout.tsx")).ReviewLayout
);

export function MeetingPage({ id }: { id: string }) {
  // The page's code is fetched side by side with the record, so that neither waits for the other.
  MeetingLayout.preload();
  return (
    <ProceedingPage key={id} id={id}>
      {(state) =>
        state.procedure === "meeting" && (
          <ErrorBoundary>
            {state.review ? <ReviewLayout meeting={state} /> : <MeetingLayout meeting={state} />}
          </ErrorBoundary>
        )}
    </ProceedingPage>
  );
}
