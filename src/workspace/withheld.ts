// Which of a workspace's paths no member may read: secret-looking files and the owner's exclusions.
import picomatch from "picomatch";

export interface PathRules {
  exclude: string[];
  include: string[];
}

/** Judges a path relative to the workspace, with forward slashes. A folder's path ends in one. */
export type Withheld = (path: string) => boolean;

const anyOf = (...patterns: RegExp[]): RegExp =>
  new RegExp(patterns.map((pattern) => pattern.source).join("|"), "i");

const SETTINGS_SECRET = anyOf(
  /^\.env(rc)?([._~-].*)?$|\.env$|^\.dev\.vars$/,
  /^\.(netrc|npmrc|pypirc|pgpass|htpasswd|git-credentials|dockercfg|s3cfg|vault-token)$/,
  /^\.?(secrets?|credentials?)(\.\w+)?\.(json|ya?ml|toml|ini|properties|txt)$|^\.?credentials$/,
  /^(client_secret|service[-_]?account[-_]?key|service[-_]account).*\.json$|^kubeconfig$/,
  /\.tfstate(\.backup)?$|^terraform\.tfvars$|\.auto\.tfvars$/,
);
const KEY_FILE = anyOf(
  /^id_(rsa|dsa|ecdsa|ed25519)([_-][\w-]+)?(\.(bak|old))?$|^(deploy|ssh|private)[_-]key$/,
  /\.(pem|key|p8|p12|pfx|ppk|jks|keystore|kdbx)$/,
);
const EXAMPLE_NAME = /(^|[._-])(examples?|samples?|templates?|tmpl|tpl|dist|schema)([._-]|$)/i;
const SOURCE_CODE = /\.([cm]?[jt]sx?|py|rb|go|rs|md)$/i;
const FIXTURE_FOLDER = /(^|\/)(_*fixtures?_*|test[-_]?data|node_modules|site-packages)\//i;
/** Keys here are made for tests, but a `.env` here often holds a developer's real ones. */
const TEST_FOLDER = /(^|\/)(_*tests?_*|specs?|examples?|samples?)\//i;

export function looksSecret(path: string): boolean {
  const name = path.slice(path.lastIndexOf("/") + 1);
  const secret = SETTINGS_SECRET.test(name) || (KEY_FILE.test(name) && !TEST_FOLDER.test(path));
  return secret && !EXAMPLE_NAME.test(name) && !SOURCE_CODE.test(name) &&
    !FIXTURE_FOLDER.test(path);
}

/** As in `.gitignore`: a bare name matches at any depth, and a folder covers all below it. */
function matcher(patterns: string[]): (path: string) => boolean {
  if (!patterns.length) return () => false;
  const globs = patterns.flatMap((pattern) => {
    const bare = pattern.replace(/\/+$/, "");
    const anchored = bare.includes("/") ? bare.replace(/^\.?\//, "") : `**/${bare}`;
    // Names such as app/[id] and app/(shop) are meant to the letter.
    return [anchored, anchored.replace(/[()[\]{}!+@|]/g, "\\$&")]
      .flatMap((glob) => [glob, `${glob}/**`]);
  });
  const matches = picomatch(globs, { dot: true, nonegate: true, flags: "s" });
  return (path) => matches(path.replace(/\/$/, ""));
}

export function withheldBy({ exclude, include }: PathRules): Withheld {
  const [excluded, included] = [matcher(exclude), matcher(include)];
  return (path) => (looksSecret(path) || excluded(path)) && !included(path);
}
