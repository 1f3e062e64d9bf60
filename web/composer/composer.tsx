// The form that starts a proceeding. Each procedure gives it its words and its own fields.
import "./composer.css";
import type { ComponentChildren } from "preact";
import { useLocation } from "preact-iso";
import { useRef } from "preact/hooks";
import type { ConnectionView, SeatChoice } from "../../src/contract/connection.ts";
import type { Estimate } from "../../src/rules/core/estimate.ts";
import type { Seat } from "../../src/rules/core/seat.ts";
import { CouncilPicker, type PickerProps } from "../councils/council_picker.tsx";
import { AttachmentsField } from "../documents/attachments.tsx";
import { Button, ErrorNotice, Form, Notice, useAction } from "../ui/index.ts";
import type { BaseDraft, DraftStore } from "./draft.ts";
import { NoCouncil, Seats } from "./seats.tsx";
import { useSeating } from "./use_seating.ts";

interface Props extends Pick<PickerProps, "onCouncil" | "councilToSave"> {
  store: DraftStore<BaseDraft>;
  connections: ConnectionView[];
  /** Who the server would seat, or in `error` why it refuses the draft. */
  preview?: {
    council: string | null;
    seats: Seat[];
    estimate: Estimate;
    fromRepository?: string[];
  };
  error?: Error;
  jury?: boolean;
  labels: { members: string; submit: string };
  /** The field for the brief or question. */
  subject: ComponentChildren;
  /** Shown in place of the seats while there is no connection. */
  withoutConnections?: ComponentChildren;
  /** The estimate, and buttons beside the submit button. */
  forecast: ComponentChildren;
  actions?: ComponentChildren;
  onSeats?(members: SeatChoice[], removed?: number): void;
  /** Gives the path of the new record, or false if the owner backed out. */
  start(): Promise<string | false>;
  /** The procedure's own sections. */
  children: ComponentChildren;
}

export function Composer(props: Props) {
  const { store: { current, update }, connections, preview, error, labels } = props;
  const { route } = useLocation();
  const draft = current.value;
  const { councils, council, members } = useSeating(draft, props);

  function seat(members: SeatChoice[], removed?: number): void {
    update({ members, council });
    props.onSeats?.(members, removed);
  }

  // A failure to start is shown only until the draft changes.
  const tried = useRef<BaseDraft>(null);
  const start = useAction(async () => {
    tried.current = draft;
    const path = await props.start();
    if (!path) return;
    route(path);
    props.store.clear();
  });

  return (
    <Form class="composer stack" onSubmit={start.run}>
      <div class="brief stack tight">
        {props.subject}
        <AttachmentsField store={props.store} />
      </div>
      <section class="stack tight" aria-labelledby="members">
        <div class="row spread">
          <h2 id="members">{labels.members}</h2>
          <CouncilPicker
            councils={councils}
            name={council}
            onCouncil={props.onCouncil}
            onName={(council) => update({ council })}
            councilToSave={props.councilToSave}
          />
        </div>
        {connections.length === 0
          ? props.withoutConnections
          : members.length === 0 && error
          ? <NoCouncil connections={connections} error={error} onSeat={seat} />
          : <Seats members={members} connections={connections} onChange={seat} />}
      </section>
      <div class="folds">{props.children}</div>
      <ErrorNotice
        error={members.length && error || (tried.current === draft ? start.error : undefined)}
      />
      {!error &&
        preview?.estimate.warnings.map((warning) => (
          <Notice key={warning} tone="warn">{warning}</Notice>
        ))}
      {!error && !!preview?.fromRepository?.length && (
        <p class="muted small">{preview.fromRepository.join(". ")}</p>
      )}
      <div class="convene">
        <div class="grow">{!error && props.forecast}</div>
        {props.actions}
        <Button type="submit" variant="primary" busy={start.busy}>{labels.submit}</Button>
      </div>
    </Form>
  );
}
