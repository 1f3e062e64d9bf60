// What lies around a workspace: the places where people keep files, and the tools among them.
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { basename, delimiter, dirname, isAbsolute, join } from "node:path";
import { unescape } from "node:querystring";
import { minimalEnvironment } from "../host/environment.ts";
import { expandHome, realLocation, within } from "./paths.ts";

/** Every other folder at the root is taken to hold somebody's files. */
const SYSTEM =
  /^(s?bin|boot|dev|etc|gnu|lib\w*|nix|opt|proc|run|snap|sys|usr|var|Applications|Library|System|private)$/;
/** Where the neighbours are of a project that lives in a system folder. */
const AMONG_SYSTEM = /^\/(opt|usr\/local\/src|(private\/)?(usr|var)\/[^/]+)(?=\/)/;

const below = (folder: string, names: string): string[] =>
  names.split(" ").map((name) => join(folder, name));

/** Compilers, package caches and their settings, relative to the home folder. */
const TOOLCHAINS = [
  ...below("", ".nvm .fnm .volta .bun .deno .npm .yarn .pnpm-store .node-gyp .nodenv .asdf .proto"),
  ...below("", ".pyenv .rye .pixi .conda .virtualenvs miniconda3 anaconda3 miniforge3 micromamba"),
  ...below("", ".cargo .rustup go/bin go/pkg sdk .rbenv .rvm .rubies .gem .opam .ghcup .cabal"),
  ...below("", ".sdkman .jdks .m2/repository .m2/wrapper .gradle .ivy2/cache .dotnet .stack .mix"),
  ...below("", ".nuget/packages .pub-cache .julia .swiftly .elan .nix-profile Android/Sdk"),
  ...below("", ".tool-versions .python-version .nvmrc .gitconfig .gitignore .gitignore_global"),
  ...below(".config", "git go mise"),
  ...below(".local", "bin lib pipx"),
  ...below(".local/share", "uv mise fnm pnpm pipx virtualenvs hatch pdm pypoetry gem mamba"),
  ...[".cache", "Library/Caches"].flatMap((cache) => [
    ...below(cache, "deno node node-gyp yarn pnpm ms-playwright puppeteer Cypress"),
    ...below(cache, "pip uv pypoetry pre-commit go-build coursier huggingface/hub"),
  ]),
  ...below("Library", "pnpm Python Java Android/sdk"),
];
const SHARED_TOOLCHAINS = ["/opt/homebrew", "/home/linuxbrew/.linuxbrew"];
/** Under WSL the PATH has Windows' folders, which are slow to list and of no use in the sandbox. */
const WINDOWS_DRIVE = /^\/mnt\/[a-z]\//;
const MANIFESTS = ["package.json", "pyproject.toml", "setup.py"];

export function entriesOf(folder: string) {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}

const linksIn = (folder: string): string[] =>
  entriesOf(folder).filter((entry) => entry.isSymbolicLink())
    .map(({ name }) => realLocation(join(folder, name)));

const has = (folder: string, names: string[]): boolean =>
  names.some((name) => existsSync(join(folder, name)));

/** Hidden whole, so that the count of paths does not grow with what is in them. */
export function privatePlaces(root?: string): string[] {
  const home = realLocation(homedir());
  const places = [
    ...entriesOf("/").filter((entry) => entry.isDirectory() && !SYSTEM.test(entry.name))
      .map(({ name }) => `/${name}`),
    ...[home, tmpdir(), "/tmp", "/var/tmp", "/run/media"],
    ...root?.match(AMONG_SYSTEM)?.slice(0, 1) ?? [],
  ].filter((path) => existsSync(path)).map(realLocation);
  // Where $HOME goes by way of a link, tools must still be able to follow it.
  const holdsLink = (path: string) => within(path, homedir()) && !within(path, home);
  return [...new Set(places)].filter((path) => path !== "/" && !holdsLink(path));
}

/** Whether opening the folder would open the owner's own files with it. */
function isTooWide(folder: string, root: string): boolean {
  const own = [join(realLocation(homedir()), ".local/share"), realLocation(tmpdir()), root];
  return own.some((path) => within(folder, path));
}

/** What a program needs, given the folder that it is in or, for one that stands alone, itself. */
function installation(folder: string, alone: string, root: string): string[] {
  const packages = folder.match(/^.*?\/node_modules(?=\/|$)/);
  if (packages) return [packages[0]];
  if (!/^s?bin$/.test(basename(folder))) return [alone];
  const prefix = dirname(folder);
  const whole = has(prefix, ["lib", "libexec"]) && !has(prefix, [".git"]) &&
    !isTooWide(prefix, root);
  return whole ? [prefix] : [folder, ...below(prefix, "lib libexec")];
}

const installationOf = (program: string, root: string): string[] =>
  installation(dirname(program), program, root);

/** The tools within `hidden`: the usual ones, those on the PATH, and what the owner passes through. */
export function toolchains(hidden: string[], root: string): string[] {
  const { PATH = "", HOME: _, TMPDIR: __, ...passed } = minimalEnvironment();
  const isHidden = (path: string) => hidden.some((place) => within(place, path));
  const folders = [...PATH.split(delimiter), join(homedir(), ".local/bin")]
    .filter((path) => isAbsolute(path) && !WINDOWS_DRIVE.test(path)).map(realLocation);
  const linked = [...new Set(folders)].filter((folder) => !within(root, folder)).flatMap(linksIn)
    .filter((path) => isHidden(path) && existsSync(path) && statSync(path).isFile());
  return usable(root, [
    ...TOOLCHAINS.map((path) => join(homedir(), path)),
    ...SHARED_TOOLCHAINS,
    "/etc/resolv.conf", // A link into /mnt under WSL.
    ...Object.values(passed).flatMap((value) => value.split(delimiter)).filter(isAbsolute),
    ...folders.filter(isHidden).flatMap((folder) => installation(folder, folder, root)),
    ...linked.flatMap((program) => installationOf(program, root)),
  ]).filter(isHidden);
}

export const installationsOf = (programs: string[], root: string): string[] =>
  usable(
    root,
    programs.flatMap((path) => [path, realLocation(path)]).flatMap((path) =>
      installationOf(path, root)
    ),
  );

/** The programs that a command names by their full path, such as `~/envs/shop/bin/pytest`. */
export const programsIn = (command: string): string[] =>
  (command.match(/(?<![\w./])~?\/[^\s"']*bin\/[\w.-]+/g) ?? []).map(expandHome);

const usable = (root: string, paths: string[]): string[] =>
  [...new Set(paths.filter((path) => existsSync(path)).map(realLocation))]
    .filter((path) => !isTooWide(path, root) && !within(root, path));

/** What the installed dependencies of the working tree at `root` lead to outside it. */
export function linkedFrom(root: string, installed: string[]) {
  const environments = installed.filter((folder) => has(folder, ["pyvenv.cfg"]));
  // A link opens only what is of the kind that it claims, as a folder may come with its links.
  const modules = installed.map(realLocation).filter((folder) =>
    basename(folder) === "node_modules"
  );
  const scopes = modules.flatMap((folder) =>
    entriesOf(folder).filter(({ name }) => name[0] === "@").map(({ name }) => join(folder, name))
  );
  const packages = [
    ...[...modules, ...scopes].flatMap(linksIn),
    ...environments.flatMap(editables),
  ];
  const interpreters = environments.map((folder) => realLocation(join(folder, "bin/python")))
    .filter((path) => /\/bin\/py[\w.]+$/.test(path));
  return {
    tools: usable(root, [
      ...environments,
      ...modules,
      ...interpreters.flatMap((python) => installationOf(python, root)),
    ]),
    /** Other projects, which have secrets of their own. */
    packages: usable(root, packages.filter((path) => has(path, MANIFESTS))),
  };
}

/** The projects that `pip install -e` has pointed an environment at. */
function editables(environment: string): string[] {
  return entriesOf(join(environment, "lib")).flatMap(({ name }) => {
    const site = join(environment, "lib", name, "site-packages");
    return entriesOf(site).map((entry) => join(site, entry.name, "direct_url.json"))
      .filter((path) => existsSync(path)).flatMap((path) => {
        const text = readFileSync(path, "utf8");
        const url = /"editable":\s*true/.test(text) && text.match(/"file:\/\/(\/[^"]*)"/)?.[1];
        return url ? [unescape(url)] : [];
      });
  });
}
