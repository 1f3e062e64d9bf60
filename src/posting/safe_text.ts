// Makes models' words fit to post. Bots read a comment's source, and GitHub finds mentions after it
// has undone Markdown's escapes, so escaping alone is not enough.
import { homedir, tmpdir } from "node:os";
import { join } from "node:path";
import { MARKER } from "../contract/secret_marks.ts";
import { workFolder } from "../host/folders.ts";
import { oneLine, printable, withoutMiddle } from "../lib/text.ts";
import { repositoryRoot } from "../reports/meeting/places.ts";
import type { WorkspaceFacts } from "../rules/core/workspace.ts";
import { Gate } from "../security/secrets/gate.ts";
import { realLocation } from "../workspace/paths.ts";

const LINE_CHARACTERS = 1500;
const WORD_JOINER = "\u2060";
/** What opens a mention, a slash command or a hidden marker. These act even from within code. */
const COMMAND = /@(?=\w)|(?<![\w./<*)\]-])\/(?=[a-z])|<(?=!--)/gi;
/** What opens a link to an issue or a page. `ABC-1` is the form of a repository's own autolinks. */
const LINK = /#(?=\d)|:(?=\/\/)|\b(?:[Gg][Hh]|[A-Z]{2,})(?=-\d)|\b[Ww]{3}(?=\.)/g;
const CODE_SPAN = /((?<!`)`[^`]+`(?!`))/;

const broken = (text: string, pattern: RegExp): string => text.replace(pattern, `$&${WORD_JOINER}`);

const folderPattern = (folder: string): string => `(?<![\\w.-])${RegExp.escape(folder)}`;

export class SafeText {
  /** A new gate, as the meeting's own lets through what the owner chose to send to members. */
  #gate = new Gate();
  #repository: RegExp;
  #elsewhere: RegExp;

  constructor(workspace: WorkspaceFacts, dataDir: string) {
    const own = [workFolder(dataDir), dataDir, homedir()].filter((folder) => folder.length > 1);
    const folders = [repositoryRoot(workspace), ...own, ...own.map(realLocation)];
    const scratch = [tmpdir(), realLocation(tmpdir())].map((folder) => join(folder, "moot-"));
    const starts = [
      ...folders.map((folder) => `${folderPattern(folder)}(?![\\w-])`),
      ...scratch.map(folderPattern),
    ];
    this.#repository = new RegExp(`${folderPattern(repositoryRoot(workspace))}[/\\\\]`, "g");
    this.#elsewhere = new RegExp(`(?:${starts.join("|")})[^\\s"'\`“”)]*`, "g");
  }

  #withheld(text: string): string {
    return this.#gate.hide(printable(text)).replace(MARKER, "[secret]")
      .replace(this.#repository, "").replace(this.#elsewhere, "[local path]");
  }

  /** One line, with no secret and no path of this machine. */
  plain(text: string, most = LINE_CHARACTERS): string {
    return withoutMiddle(oneLine(this.#withheld(text)), most);
  }

  /** The same, as Markdown that only shows. Spans of code stay. Never start a line with it. */
  markdown(text: string): string {
    return broken(broken(this.plain(text), COMMAND), LINK).split(CODE_SPAN)
      .map((part, at) => at % 2 ? part : part.replace(/[\\`*_[\]<>&~|$]/g, "\\$&")).join("");
  }

  /** Whether code can be posted as it is, which a suggestion must be. */
  passes(code: string): boolean {
    return this.#withheld(code) === code && code.search(COMMAND) < 0 && !/```|\p{Cf}/u.test(code);
  }
}
