// Stand-ins for programs that tests must never run: they would reach beyond this machine.
import { chmodSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder, writeFiles } from "./repo.ts";

/** A folder of shell scripts by name, for `scratchMoot({ path })`. Use with `await using`. */
export async function standIns(scripts) {
  const folder = await scratchFolder();
  for (const [name, script] of Object.entries(scripts)) {
    writeFiles(folder.path, { [name]: `#!/bin/sh\n${script}\n` });
    chmodSync(join(folder.path, name), 0o755);
  }
  return folder;
}

/** Writes a report where `probe … --out FOLDER` asks. Its score shows whether it ran confined. */
export const AGENTSEC = `
[ "$1 $2 $6" = "probe --label --out" ] || exit 2
score=100; [ -w . ] || score=26
cat >"$7/$3.json" <<END
{"tool": "agentsec-pack", "schema_version": 1, "summary": {"score": $score, "findings": [
  {"id": "RES-001", "title": "No memory limit", "severity": "low", "remediation": "Set one."}
], "recommended_flags": ["--memory 512m"]}}
END`;

/** `python3 -I -m venv FOLDER` makes a pip that notes what it was asked for and installs AGENTSEC. */
export const PYTHON = `
[ "$3" = venv ] || exit 1
mkdir -p "$4/bin"
cat >"$4/bin/pending" <<'SCRIPT'
#!/bin/sh${AGENTSEC}
SCRIPT
printf '#!/bin/sh\\ncd "%s/bin"; echo "$@" >asked; mv pending agentsec\\n' "$4" >"$4/bin/pip"
chmod +x "$4"/bin/*`;
