import { describeChange, describeHead } from "../../src/contract/folder_words.ts";
import { describeProject } from "../../src/contract/project_words.ts";
import { hadFullAccess, withheldLabel } from "../../src/contract/withheld_words.ts";
import type { Meeting } from "../../src/rules/meeting/state.ts";
import { api, download } from "../api.ts";
import { Badge, Button, Disclosure, ErrorNotice, Facts, plural, useAction } from "../ui/index.ts";
import { folderName, PathList } from "./parts.tsx";

export function WorkspaceHeader({ meeting }: { meeting: Meeting }) {
  const save = useAction(() =>
    download(api.meetings[":id"].change.$get({ param: { id: meeting.id } }))
  );
  const { workspace, settings, playbook } = meeting;
  if (!workspace) return null;
  const { path, origin, head, dirty, change, withheld } = workspace;
  const reviewed = describeChange(workspace);
  const summary = (
    <span class="row">
      {folderName(path)}
      <Badge tone={settings.level === "full-access" ? "bad" : "neutral"}>{settings.level}</Badge>
    </span>
  );
  return (
    <Disclosure
      summary={summary}
      detail={[describeHead(workspace), reviewed].filter(Boolean).join(" · ")}
    >
      <Facts
        rows={[
          ["Folder", <span key="path" class="mono">{path}</span>],
          ["Origin", origin && <span key="origin" class="mono">{origin}</span>],
          [
            "Commit",
            head && (
              <>
                <span class="mono">{head}</span>
                {dirty && ", with uncommitted work"}
              </>
            ),
          ],
          ["Playbook", playbook],
          ["House rules", describeProject(workspace).join(". ")],
          ["Shell", !settings.shell && "Off: members work on files and run nothing"],
          [
            "Change",
            change && (
              <div class="stack tight">
                <p>{plural(change.diff.files.length, "file")} of {reviewed}</p>
                <PathList paths={change.diff.files} />
                <div>
                  <Button small icon="download" busy={save.busy} onClick={save.run}>
                    Diff as reviewed
                  </Button>
                </div>
                <ErrorNotice error={save.error} />
              </div>
            ),
          ],
          [
            withheldLabel(hadFullAccess(meeting)),
            withheld.length > 0 && <PathList key="withheld" paths={withheld} />,
          ],
        ]}
      />
    </Disclosure>
  );
}
