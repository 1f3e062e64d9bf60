import { useLocation } from "preact-iso";
import { useState } from "preact/hooks";
import type { ConnectionView, SeatChoice } from "../../src/contract/connection.ts";
import type { CouncilView } from "../../src/contract/council.ts";
import { seatId } from "../../src/rules/core/letters.ts";
import { api, download, read } from "../api.ts";
import { Seats } from "../composer/seats.tsx";
import { seatCouncil } from "../meeting/draft.ts";
import {
  Badge,
  Button,
  confirm,
  DialogButton,
  Loaded,
  MemberMark,
  Menu,
  Section,
  useLoad,
} from "../ui/index.ts";
import { EditDialog } from "./edit_dialog.tsx";
import { ImportDialog } from "./import_dialog.tsx";
import { SaveDialog } from "./save_dialog.tsx";

interface Props {
  connections: ConnectionView[];
  /** Loads the connections again, and so the councils. */
  onChange(): void;
}

export function CouncilsSection({ connections, onChange }: Props) {
  const councils = useLoad(() => read(api.councils.$get()), [connections]);
  const [members, setMembers] = useState<SeatChoice[]>();
  const firstTwo = () =>
    [connections[0], connections[1] ?? connections[0]].map(({ id }) => ({ connection: id }));
  return (
    <Section
      title="Councils"
      lead={!councils.data?.some((council) => council.default) &&
        "Until one is made the default, meetings and juries seat the ready connections."}
      actions={
        <>
          <DialogButton
            small
            icon="file"
            label="Import a council"
            dialog={(onClose) => <ImportDialog onImported={onChange} onClose={onClose} />}
          >
            Import
          </DialogButton>
          {connections.length > 0 && (
            <Button
              small
              icon="plus"
              onClick={() => setMembers(firstTwo())}
            >
              New council
            </Button>
          )}
        </>
      }
    >
      <Loaded of={councils}>
        {(all) => (
          <ul class="plain roster" aria-label="Councils" hidden={!all.length}>
            {all.map((council) => (
              <CouncilRow
                key={council.id}
                council={council}
                connections={connections}
                onChange={onChange}
              />
            ))}
          </ul>
        )}
      </Loaded>
      {members && (
        <SaveDialog
          fields={() => ({ members })}
          onSaved={onChange}
          onClose={() => setMembers(undefined)}
        >
          <Seats
            members={members}
            connections={connections}
            onChange={setMembers}
          />
        </SaveDialog>
      )}
    </Section>
  );
}

interface RowProps extends Props {
  council: CouncilView;
}

function CouncilRow({ council, connections, onChange }: RowProps) {
  const { id, name, names, removed, summary } = council;
  const { route } = useLocation();
  const [editing, setEditing] = useState(false);

  function seat(): void {
    seatCouncil(name);
    route("/");
  }

  async function toggleDefault(): Promise<void> {
    await read(api.councils.default.$put({ json: { council: council.default ? null : id } }));
    onChange();
  }

  async function remove(): Promise<void> {
    const body = "Its connections and its past meetings stay.";
    if (!await confirm({ title: `Remove ${name}?`, body, action: "Remove", danger: true })) return;
    await read(api.councils[":name"].$delete({ param: { name: id } }));
    onChange();
  }

  return (
    <li>
      <div class="stack tight">
        <p class="row">
          <strong>{name}</strong>
          {council.default && <Badge tone="accent">Default</Badge>}
          {removed.length > 0 && <Badge tone="bad">Removed: {removed.join(", ")}</Badge>}
        </p>
        <p class="row small">
          {names.map((name, position) => (
            <MemberMark key={position} seat={seatId(position)} name={name} />
          ))}
        </p>
        {summary.length > 0 && <p class="muted small">{summary.join(" · ")}</p>}
      </div>
      <div class="row">
        {removed.length > 0 && (
          <Button
            small
            label={`Edit ${name}`}
            onClick={() => setEditing(true)}
          >
            Edit
          </Button>
        )}
        <Button small label={`Seat ${name}`} onClick={seat}>Seat</Button>
        <Menu
          variant="quiet"
          small
          icon="more"
          label={`More for ${name}`}
          items={[
            {
              label: council.default ? "No longer the default" : "Make the default",
              icon: "pin",
              onSelect: toggleDefault,
            },
            { label: "Edit", icon: "edit", onSelect: () => setEditing(true) },
            {
              label: "Export, without keys",
              icon: "download",
              onSelect: () => download(api.councils[":name"].export.$get({ param: { name: id } })),
            },
            { label: "Remove", icon: "trash", danger: true, onSelect: remove },
          ]}
        />
        {editing && (
          <EditDialog
            council={council}
            connections={connections}
            onSaved={onChange}
            onClose={() => setEditing(false)}
          />
        )}
      </div>
    </li>
  );
}
