import { describeHead } from "../../src/rules/folder_words.ts";
import type { MeetingProps } from "../slots.ts";
import { Badge, Disclosure, Facts, plural } from "../ui/index.ts";
import { folderName, PathList } from "./parts.tsx";

export function WorkspaceHeader({ meeting }: MeetingProps) {
  const { workspace, settings, playbook } = meeting;
  if (!workspace) return null;
  const { path, origin, head, dirty, change, withheld } = workspace;
  const reviewed = change && (change.base ? `commits since ${change.base}` : "uncommitted work");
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
          ["Origin", origin && <span class="mono">{origin}</span>],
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
          ["Shell", !settings.shell && "Off: members work on files and run nothing"],
          [
            "Change",
            change && (
              <div class="stack tight">
                <p>{plural(change.diff.files.length, "file")} of {reviewed}</p>
                <PathList paths={change.diff.files} />
                <a href={`/api/meetings/${meeting.id}/change`} download>
                  Download the diff as reviewed
                </a>
              </div>
            ),
          ],
          ["Withheld", withheld.length > 0 && <PathList paths={withheld} />],
        ]}
      />
    </Disclosure>
  );
}
