// Files that are taken, by name alone, to hold credentials.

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
