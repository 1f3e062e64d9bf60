import { describeGit, describeSandbox } from "../../src/contract/folder_words.ts";
import type { SandboxReport } from "../../src/contract/folders.ts";
import { withheldLabel } from "../../src/contract/withheld_words.ts";
import { api, read } from "../api.ts";
import type { DraftProps, WorkspaceProps } from "../slots.ts";
import {
  Badge,
  Button,
  count,
  Dialog,
  Disclosure,
  ErrorNotice,
  Facts,
  Loaded,
  stored,
  useAction,
  useLoad,
} from "../ui/index.ts";
import { PathList } from "./parts.tsx";

export function InspectDialog(
  { draft, update, workspace, onClose }: WorkspaceProps & { onClose(): void },
) {
  const { path, exclude, include } = workspace;
  const inspection = useLoad(() =>
    read(api.workspaces.inspect.$post({ json: { path, exclude, include } }))
  );
  return (
    <Dialog title="Inspect the workspace" wide onClose={onClose}>
      <Loaded of={inspection}>
        {(found) => (
          <>
            <Facts
              rows={[
                ["Folder", <span key="path" class="mono">{found.path}</span>],
                ["Git", describeGit(found)],
                ["Origin", found.git?.origin],
                ["Readable files", count(found.files)],
                [
                  withheldLabel(draft.settings?.level === "full-access"),
                  found.withheld.length
                    ? <PathList key="withheld" paths={found.withheld} more={found.more.withheld} />
                    : "No file",
                ],
                [
                  "Secrets replaced",
                  found.secrets.length
                    ? <PathList key="secrets" paths={found.secrets} more={found.more.secrets} />
                    : "None found",
                ],
              ]}
            />
            {found.documents.length > 0 && (
              <section class="stack tight">
                <h3>Documents</h3>
                <p class="hint">Members can read these only as attachments.</p>
                <Documents draft={draft} update={update} path={path} files={found.documents} />
                {found.more.documents > 0 && (
                  <p class="hint">And {count(found.more.documents)} more.</p>
                )}
              </section>
            )}
            <section class="stack tight">
              <h3>Sandboxes</h3>
              {found.sandboxes.map((report) => (
                <Sandbox key={report.name + report.level} report={report} />
              ))}
            </section>
          </>
        )}
      </Loaded>
    </Dialog>
  );
}

/** The upload that each path became, which outlasts the dialog as the draft does. */
const uploads = stored<Record<string, string>>("inspect-uploads", {});

function Documents({ draft, update, path, files }: DraftProps & { path: string; files: string[] }) {
  const isAttached = (id: string) => draft.attachments?.includes(id);
  const attach = useAction(async (file: string) => {
    const facts = await read(api.workspaces.attach.$post({ json: { path, file } }));
    if (facts.problem) throw new Error(`${file}: ${facts.problem}`);
    const inUse = Object.entries(uploads.value).filter(([, id]) => isAttached(id));
    uploads.value = { ...Object.fromEntries(inUse), [`${path}/${file}`]: facts.id };
    update({ attachments: [...draft.attachments ?? [], facts.id] });
  });
  return (
    <>
      <ul class="plain stack tight document-list">
        {files.map((file) => (
          <li key={file} class="row">
            <span class="mono grow">{file}</span>
            {isAttached(uploads.value[`${path}/${file}`])
              ? <Badge tone="good" icon="check">attached</Badge>
              : (
                <Button
                  small
                  icon="attach"
                  label={`Attach ${file}`}
                  disabled={attach.busy}
                  onClick={() => attach.run(file)}
                >
                  Attach
                </Button>
              )}
          </li>
        ))}
      </ul>
      <ErrorNotice error={attach.error} />
    </>
  );
}

function Sandbox({ report }: { report: SandboxReport }) {
  const { name, level, canaries, problem } = report;
  const summary = (
    <span class="row">
      {name}, {level}
      <Badge tone={problem ? "bad" : "good"}>{problem ? "not on offer" : "holds"}</Badge>
    </span>
  );
  return (
    <Disclosure summary={summary} detail={describeSandbox(report)} open={!!problem}>
      <p>
        {problem ?? `${describeSandbox(report)}.`} <a href="/security">How exposure is scored</a>
      </p>
      <ul class="plain stack tight">
        {canaries.map(({ name, outcome }) => (
          <li key={name}>
            <Badge tone={outcome === "blocked" ? "good" : "bad"}>{outcome}</Badge> {name}
          </li>
        ))}
      </ul>
    </Disclosure>
  );
}
