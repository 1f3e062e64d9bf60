// What the engine does differently for each procedure.
import type { ResumeRequest } from "../contract/meeting_requests.ts";
import type { ProcedureName } from "../rules/core/traits.ts";
import type { Proceeding, StateOf } from "../rules/procedures.ts";
import type { Store } from "../store/store.ts";
import type { Driver } from "./driver.ts";
import type { Engine } from "./engine.ts";
import { resumeEval } from "./eval/convene.ts";
import { openJuryDriver } from "./jury/driver.ts";
import { resumeJury } from "./jury/steer.ts";
import { openMeetingDriver } from "./meeting/driver.ts";
import { resumeMeeting } from "./meeting/steer.ts";

interface Runner<State extends Proceeding> {
  openDriver(store: Store, state: State): Promise<Driver<State>>;
  resume(engine: Engine, id: string, request: ResumeRequest): Promise<Proceeding>;
}

const RUNNERS: { [Name in ProcedureName]: Runner<StateOf<Name>> } = {
  meeting: {
    openDriver: async (store, meeting) =>
      meeting.simulated && meeting.review
        ? (await import("./meeting/demo_review.ts")).demoReviewDriver(store, meeting)
        : await openMeetingDriver(store, meeting),
    resume: resumeMeeting,
  },
  jury: { openDriver: openJuryDriver, resume: resumeJury },
  eval: {
    openDriver: () =>
      Promise.reject(new Error("Only the juries and meetings of an eval have drivers.")),
    resume: resumeEval,
  },
};

export const runnerOf = (named: { procedure: ProcedureName }): Runner<Proceeding> =>
  RUNNERS[named.procedure];
