import type { ProcedurePages } from "../slots.ts";
import { HomePage } from "./home_page.tsx";
import { MeetingPage } from "./meeting_page.tsx";

/** Not lazy: one is the first page, and the other asks for its record at once. */
export const meetingPages: ProcedurePages = {
  composer: { path: "/", label: "New meeting", icon: "plus", page: HomePage },
  record: { path: "/meetings/:id", page: MeetingPage },
};
