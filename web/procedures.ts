import type { Proceeding } from "../src/rules/procedures.ts";
import { evalPages } from "./eval/pages.ts";
import { juryPages } from "./jury/pages.ts";
import { meetingPages } from "./meeting/pages.ts";
import type { ProcedurePages } from "./slots.ts";

/** The routes and the sidebar's buttons are made from this. */
export const PROCEDURE_PAGES: Record<Proceeding["procedure"], ProcedurePages> = {
  meeting: meetingPages,
  jury: juryPages,
  eval: evalPages,
};
