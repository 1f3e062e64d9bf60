// What the shell and the composer agree on with the features that they host.
import type { FunctionComponent } from "preact";
import type { MeetingRequest } from "../src/contract/meeting_requests.ts";
import type { IconName } from "./ui/index.ts";

export interface DraftProps {
  /** The request, as far as the owner has filled it in. */
  draft: MeetingRequest;
  /** `settings` is merged field by field. Anything set to `undefined` returns to its default. */
  update(patch: Partial<MeetingRequest>): void;
}

export interface WorkspaceProps extends DraftProps {
  workspace: NonNullable<MeetingRequest["workspace"]>;
}

export interface ProcedurePages {
  /** The forms that start one, and the sidebar's buttons for them. */
  composers: {
    path: string;
    label: string;
    icon: IconName;
    page: FunctionComponent;
    /** It is listed among the pages, and has no button. */
    occasional?: true;
  }[];
  record: { path: `/${string}/:id`; page: FunctionComponent<{ id: string }> };
}
