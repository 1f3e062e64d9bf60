// From a path as a model wrote it to the paths that it may mean.
import { posix, sep } from "node:path";
import { unescape } from "node:querystring";

/** No real path is longer, and the patterns below need not be linear. */
const LONGEST = 1000;
const LINK = /^\[.*\]\((.*)\)$/;
const WRAPPING = /^[\s`"'“”‘’<*@]+|[\s`"'“”‘’>*.,:]+$/g;
/** `:2`, `:2:5`, `:2-4`, `#L2`, `#L2-L4`, `(2,5)`, ` (line 2)` or `, lines 2-4`. */
const LINE = /(?::L?|#L?|\(|,?\s+\(?(?:lines?\s*|L))(\d{1,9})(?:\s*[-–:,C]\s*L?\d+)*\)?$/i;

export interface QuotedPath {
  /** The likeliest first. The path as written leads, as a real name can look like anything. */
  spellings: string[];
  /** The path without its decoration. */
  plain: string;
  line: number | null;
}

/** `folders` are the full paths by which members know the workspace. */
export function readQuotedPath(written: string, folders: string[]): QuotedPath {
  if (written.length > LONGEST) return { spellings: [], plain: written, line: null };
  const unwrapped = written.trim().replace(LINK, "$1").replace(WRAPPING, "");
  const line = Number(LINE.exec(unwrapped)?.[1]) || null;
  const plain = unwrapped.replace(LINE, "").replace(WRAPPING, "").replaceAll("\\", "/");
  const decoded = unescape(plain.replace(/^file:\/\//, ""));
  const spellings = [plain, decoded].flatMap((path) => [
    path,
    path.replace(/^(?:(?:---|\+\+\+) )?[ab]\//, ""),
    ...folders.flatMap((folder) => withoutFolder(path, folder)),
    path.replace(/^\/+/, ""),
  ]);
  const distinct = new Set([written, ...spellings].map((path) => posix.normalize(path)));
  return { spellings: [...distinct], plain, line };
}

/** A path may start with the workspace's full path, or with the end of it. */
function withoutFolder(path: string, folder: string): string[] {
  const parts = path.split("/");
  const whole = folder.replaceAll(sep, "/");
  return parts.flatMap((_, at) => {
    const start = parts.slice(0, at).join("/").replace(/^\//, "");
    return start && `/${whole}`.endsWith(`/${start}`) ? [parts.slice(at).join("/")] : [];
  });
}
