import { useEffect, useState } from "preact/hooks";
import type { Listing } from "../../src/contract/folders.ts";
import { api, read } from "../api.ts";
import {
  Badge,
  Button,
  count,
  Dialog,
  ErrorNotice,
  FormDialog,
  Loading,
  TextField,
  toast,
  useAction,
} from "../ui/index.ts";

interface ChooserProps {
  onChoose(path: string): void;
  onClose(): void;
}

export function BrowseDialog({ start, onChoose, onClose }: ChooserProps & { start?: string }) {
  const list = (path?: string) => read(api.workspaces.browse.$get({ query: { path } }));
  const [here, setHere] = useState<Listing>();
  const open = useAction(async (listing: Promise<Listing>) => setHere(await listing));
  // The typed path may not exist, in which case the server picks where to start.
  useEffect(() => void open.run(list(start).catch(() => list())), []);
  return (
    <Dialog title="Choose a folder" onClose={onClose}>
      {!here && !open.error && <Loading />}
      {here && (
        <>
          <div class="row">
            <Button
              small
              disabled={!here.parent}
              onClick={() => open.run(list(here.parent ?? undefined))}
            >
              Up
            </Button>
            <span class="mono grow" role="status">{here.path}</span>
          </div>
          <ul class="plain folder-list" key={here.path}>
            {here.folders.map(({ name, path, repository }) => (
              <li key={name}>
                <Button variant="quiet" icon="folder" onClick={() => open.run(list(path))}>
                  <span class="truncate">{name}</span>
                  {repository && <Badge>git</Badge>}
                </Button>
              </li>
            ))}
            {!here.folders.length && <li class="hint">No folders in here.</li>}
            {here.more > 0 && (
              <li class="hint">{count(here.more)} more. Type the path to reach one.</li>
            )}
          </ul>
          {here.objection && <p class="hint">This cannot be a workspace: {here.objection}.</p>}
        </>
      )}
      <ErrorNotice error={open.error} />
      <div class="row end">
        <Button onClick={onClose}>Cancel</Button>
        <Button
          variant="primary"
          disabled={!here || !!here.objection}
          onClick={() => {
            if (here) onChoose(here.path);
            onClose();
          }}
        >
          Use this folder
        </Button>
      </div>
    </Dialog>
  );
}

export function CloneDialog({ onChoose, onClose }: ChooserProps) {
  const [url, setUrl] = useState("");
  const [branch, setBranch] = useState("");
  const [leaving] = useState(() => new AbortController());
  useEffect(() => () => leaving.abort(), []);
  async function clone(): Promise<void> {
    const { path, message } = await read(
      api.workspaces.clone.$post({ json: { url, branch } }, { init: { signal: leaving.signal } }),
    );
    toast(message);
    onChoose(path);
  }
  return (
    <FormDialog title="Clone a repository" submit="Clone" act={clone} onClose={onClose}>
      <TextField
        label="Address"
        hint="An https address, or GitHub's owner/name. Git's own credentials are used. Cloning again refreshes it."
        placeholder="owner/name"
        required
        autofocus
        value={url}
        onChange={setUrl}
      />
      <TextField
        label="Branch"
        hint="A branch or tag. Each gets a folder of its own."
        placeholder="The default branch"
        value={branch}
        onChange={setBranch}
      />
    </FormDialog>
  );
}
