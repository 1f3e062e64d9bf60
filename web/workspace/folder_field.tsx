import type { ComponentChildren } from "preact";
import { Chip, DialogButton, TextField } from "../ui/index.ts";
import { BrowseDialog, CloneDialog } from "./choosers.tsx";
import { folderName } from "./parts.tsx";

interface Props {
  path: string;
  recent: string[];
  /** An empty path is no folder. */
  onChoose(path: string): void;
  onClone?(path: string): void;
  /** More buttons. */
  children?: ComponentChildren;
}

export function FolderField({ path, recent, onChoose, onClone = onChoose, children }: Props) {
  return (
    <>
      <div class="row folder-field">
        <TextField label="Folder" placeholder="~/code/project" value={path} onChange={onChoose} />
        <DialogButton
          icon="folder"
          dialog={(onClose) => (
            <BrowseDialog start={path || undefined} onChoose={onChoose} onClose={onClose} />
          )}
        >
          Browse
        </DialogButton>
        <DialogButton
          icon="branch"
          dialog={(onClose) => <CloneDialog onChoose={onClone} onClose={onClose} />}
        >
          Clone
        </DialogButton>
        {children}
      </div>
      {recent.length > 0 && (
        <div class="row" role="group" aria-label="Recent folders">
          <span class="hint">Recent</span>
          {recent.map((each) => (
            <Chip
              key={each}
              pressed={each === path}
              onClick={() => onChoose(each === path ? "" : each)}
            >
              <span title={each}>{folderName(each)}</span>
            </Chip>
          ))}
        </div>
      )}
    </>
  );
}
