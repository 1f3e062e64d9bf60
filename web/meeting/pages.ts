import type { ProcedurePages } from "../slots.ts";
import { lazyPage } from "../ui/lazy_page.tsx";
import { HomePage } from "./home_page.tsx";
import { MeetingPage } from "./meeting_page.tsx";

const ReviewComposer = lazyPage(async () =>
  (await import("../review/review_composer.tsx")).ReviewComposer
);

/** `HomePage` is the first page, and `MeetingPage` asks for its record at once: neither is lazy. */
export const meetingPages: ProcedurePages = {
  composers: [
    { path: "/", label: "New meeting", icon: "plus", page: HomePage },
    { path: "/review", label: "Review", icon: "search", page: ReviewComposer },
  ],
  record: { path: "/meetings/:id", page: MeetingPage },
};
