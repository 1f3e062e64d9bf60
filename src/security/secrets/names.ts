// Files that are taken, by name alone, to hold credentials.
import { anyOf } from "./values.ts";

const SETTINGS_SECRET = anyOf(
  /^\.+env(rc)?([ ._~-].*)?$|\.env$|^\.dev\.vars$|^\.flaskenv$/,
  /^[._](netrc|npmrc|pypirc|pgpass|htpasswd|git-credentials|dockercfg|s3cfg|vault[-_](token|pass))$/,
  /^\.?(secrets?|credentials?)(\.\w+)?\.(json|ya?ml|toml|ini|properties|txt)$|^\.?credentials$/,
  /^(client_secret|service[-_]?account[-_]?key|service[-_]account).*\.json$|(^|\.)kubeconfig$/,
  /\.tfstate$|\.tfvars(\.json)?$|^\.secrets?$|\.(secret|ovpn|keytab)$/,
  /^((db|root|admin|mysql|postgres|api|access|auth)[_-](password|key|token)|passwords)\.txt$/,
);
const KEY_FILE = anyOf(
  /^id_(rsa|dsa|ecdsa|ed25519)([_-][\w-]+)?$|^(deploy|ssh|private)[_-]key$/,
  /\.(pem|key|p8|p12|pfx|ppk|jks|keystore|kdbx)$/,
);
/** What editors, file managers and people add to the name of a copy. */
const COPY_MARK = anyOf(
  /(\.(bak|backup|bkp|old|orig|save|saved|copy|tmp|sw[op])|[._-]\d[\d_-]{0,20}|~|#)$/,
  /( -)? copy( \d+)?(?=\.|$)| ?\(\d+\)(?=\.|$)|^copy of |^#/,
);
const SECRETS_FOLDER = /(^|\/)\.?(secrets|credentials)\//i;
/** In such a folder, a file of any other type is the code that handles secrets. */
const PLAIN_DATA = /^[^.]+(\.(txt|json|ya?ml|toml|ini|conf|cfg|properties))?$/i;
const NO_DATA = /^(readme|usage|license|makefile|dockerfile|build|owners|package|tsconfig)\b/i;
/** A whole part of the name: `dist-signing.key` is no example, and `.env.dist` is. */
const EXAMPLE_NAME = anyOf(
  /(^|[._-])(example|sample|template|tmpl|tpl)s?(\.|$)|\.(dist|schema)(\.|$)/,
  /^(example|sample)[_-]/,
);
const SOURCE_CODE = /\.([cm]?[jt]sx?|py|rb|go|rs|md)$/i;
const INSTALLED_FOLDER = /(^|\/)(node_modules|site-packages)\//i;
const FIXTURE_FOLDER = /(^|\/)(_*fixtures?_*|test[-_]?data)\//i;
const TEST_FOLDER = /(^|\/)(_*tests?_*|specs?|examples?|samples?)\//i;
const IN_EARNEST = /(^|[._-])(prod|production|live|release|real)([._-]|$)/i;

/** The name, and what it was before each mark of a copy was added. */
function formerNames(name: string): string[] {
  const former = name.replace(COPY_MARK, "");
  return former === name ? [name] : [name, ...formerNames(former)];
}

export function looksSecret(path: string): boolean {
  const name = path.slice(path.lastIndexOf("/") + 1);
  if (SOURCE_CODE.test(name)) return false;
  const inSecretsFolder = SECRETS_FOLDER.test(path) && !NO_DATA.test(name);
  const secret = formerNames(name).some((one) =>
    SETTINGS_SECRET.test(one) || KEY_FILE.test(one) || inSecretsFolder && PLAIN_DATA.test(one)
  );
  if (!secret || EXAMPLE_NAME.test(name) || INSTALLED_FOLDER.test(path)) return false;
  // Tests need their certificates, and a private key among those is known by its content.
  const certificate = TEST_FOLDER.test(path) && /\.pem$/i.test(name) && !/key|priv/i.test(name);
  return IN_EARNEST.test(name) || !(certificate || FIXTURE_FOLDER.test(path));
}
