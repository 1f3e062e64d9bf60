// Which changed files belong together: those of one folder, and a file with its tests.

const TEST_NAME = /^test[_-]|[._-](?:test|spec)s?$|(?<=[a-z\d])(?:Test|Spec)s?$/;
const TEST_FOLDER = /(?:^|\/)(?:tests?|specs?|__tests__)\//;
/** Among more namesakes than this, a name says little. */
const MOST_NAMESAKES = 50;

export const folderOf = (path: string): string => path.slice(0, path.lastIndexOf("/") + 1);

const stemOf = (path: string): string => path.slice(folderOf(path).length).replace(/\.[^.]*$/, "");

const isTest = (path: string): boolean => TEST_NAME.test(stemOf(path)) || TEST_FOLDER.test(path);

/** Folder by folder, each file followed by its tests. */
export function relatedFiles(paths: string[]): string[][][] {
  const sources = Map.groupBy(paths.filter((path) => !isTest(path)), stemOf);
  function subjectOf(path: string): string {
    const namesakes = isTest(path) && sources.get(stemOf(path).replace(TEST_NAME, "")) || [];
    const folders = new Set(folderOf(path).split("/"));
    const shared = (other: string) => other.split("/").filter((name) => folders.has(name)).length;
    if (namesakes.length > MOST_NAMESAKES) return path;
    return namesakes.toSorted((a, b) => shared(b) - shared(a))[0] ?? path;
  }
  const groups = Map.groupBy(paths.toSorted((a, b) => +isTest(a) - +isTest(b)), subjectOf);
  const folders = Map.groupBy([...groups.keys()].sort(), folderOf);
  return [...folders.values()].map((subjects) => subjects.map((each) => groups.get(each) ?? []));
}
