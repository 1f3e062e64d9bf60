import "./history.css";
import { useLocation } from "preact-iso";
import { useState } from "preact/hooks";
import { pathOf } from "../../src/contract/history.ts";
import type { Summary } from "../../src/contract/history_responses.ts";
import { isLive } from "../../src/rules/core/log.ts";
import { api, read } from "../api.ts";
import {
  Badge,
  Button,
  ErrorNotice,
  FormDialog,
  Menu,
  Notice,
  TextField,
  useAction,
  useLoad,
} from "../ui/index.ts";
import { deleteMeeting, relabel } from "./actions.tsx";
import { useSummary } from "./changes.ts";

export function OrganiseMenu({ id }: { id: string }) {
  const summary = useSummary(id);
  return summary ? <Organiser summary={summary} label="Organise" /> : null;
}

export function Organiser({ summary, label }: { summary: Summary; label: string }) {
  const { id, pinned, archived, status } = summary;
  const { path, route } = useLocation();
  const [editing, setEditing] = useState<"name" | "labels">();
  const dialog = { summary, onClose: () => setEditing(undefined) };
  return (
    <>
      <Menu
        variant="quiet"
        icon="more"
        label={label}
        items={[
          { label: "Rename…", icon: "edit", onSelect: () => setEditing("name") },
          { label: "Project and tags…", icon: "tag", onSelect: () => setEditing("labels") },
          {
            label: pinned ? "Unpin" : "Pin",
            icon: "pin",
            onSelect: () => relabel(id, { pinned: !pinned }),
          },
          {
            label: archived ? "Unarchive" : "Archive",
            icon: "archive",
            disabled: isLive(status),
            onSelect: () => relabel(id, { archived: !archived }),
          },
          {
            label: "Delete…",
            icon: "trash",
            danger: true,
            onSelect: () => deleteMeeting(id, () => path === pathOf(summary) && route("/", true)),
          },
        ]}
      />
      {editing === "name" && <RenameDialog {...dialog} />}
      {editing === "labels" && <LabelsDialog {...dialog} />}
    </>
  );
}

interface EditProps {
  summary: Summary;
  onClose(): void;
}

function RenameDialog({ summary, onClose }: EditProps) {
  const [name, setName] = useState(summary.name ?? "");
  const save = () => relabel(summary.id, { name });
  return (
    <FormDialog title="Rename" submit="Save" act={save} onClose={onClose}>
      <TextField
        label="Name"
        hint="Leave it empty to use the start of the brief. The brief itself never changes."
        placeholder={summary.subject}
        value={name}
        onChange={setName}
        autofocus
      />
    </FormDialog>
  );
}

function LabelsDialog({ summary, onClose }: EditProps) {
  const [project, setProject] = useState(summary.project ?? "");
  const [tags, setTags] = useState(summary.tags.join(", "));
  const known = useLoad(() => read(api.history.$get({ query: {} }))).data;
  const save = () => relabel(summary.id, { project, tags: [tags] });
  const typed = tags.slice(0, tags.lastIndexOf(",") + 1);
  return (
    <FormDialog title="Project and tags" submit="Save" act={save} onClose={onClose}>
      <TextField
        label="Project"
        value={project}
        onChange={setProject}
        suggestions={known?.projects.map(({ name }) => name)}
        autofocus
      />
      <TextField
        label="Tags"
        hint="Separate them with commas."
        value={tags}
        onChange={setTags}
        suggestions={known?.tags.map(({ name }) => `${typed} ${name}`.trim())}
      />
    </FormDialog>
  );
}

export function LabelBadges({ pinned, project, tags }: Summary) {
  return (
    <>
      {pinned && <Badge icon="pin">Pinned</Badge>}
      {project && <Badge icon="folder">{project}</Badge>}
      {tags.map((tag) => <Badge key={tag} icon="tag">{tag}</Badge>)}
    </>
  );
}

export function ArchivedNotice({ id }: { id: string }) {
  const unarchive = useAction(() => relabel(id, { archived: false }));
  const button = <Button small busy={unarchive.busy} onClick={unarchive.run}>Unarchive</Button>;
  return (
    <>
      <Notice title="Archived" actions={button}>Unarchive it to resume or reconvene.</Notice>
      <ErrorNotice error={unarchive.error} />
    </>
  );
}
