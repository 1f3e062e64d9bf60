import type { ListedFinding } from "../../src/rules/review/findings.ts";
import { reproduces } from "../../src/rules/review/ledger.ts";
import { visibleCode } from "../diff/diff.ts";
import { Badge, Disclosure } from "../ui/index.ts";
import { CodeBlock } from "./code.tsx";

interface Props {
  proof: NonNullable<ListedFinding["proof"]>;
  /** A whole folder has no base to run it on. */
  ofChange: boolean;
}

function Exit({ where, code }: { where: string; code: number | null }) {
  if (code === null) return <Badge>{where}: did not finish</Badge>;
  return (
    <Badge tone={code ? "bad" : "good"} icon={code ? "close" : "check"}>
      {where}: exit {code}
    </Badge>
  );
}

export function ProofView({ proof, ofChange }: Props) {
  const { command, files, exitCode, baseExitCode, output, notRun, notCounted, doubt } = proof;
  return (
    <div class="stack tight" role="group" aria-label="Proof">
      <div class="row">
        <code>{visibleCode(command)}</code>
        {notRun ? <Badge tone="warn">Not run</Badge> : (
          <>
            <Exit where={ofChange ? "With the change" : "On this code"} code={exitCode} />
            {ofChange && <Exit where="Without it" code={baseExitCode} />}
          </>
        )}
      </div>
      {!reproduces(proof) && (
        <p class="hint">
          {notRun ?? notCounted ??
            "Only a proof that fails with a change, and passes without it, reproduces."}
        </p>
      )}
      {doubt && <p class="hint">{doubt}</p>}
      {output && <CodeBlock text={output.trimEnd()} />}
      {files.map(({ path, content }) => (
        <Disclosure key={path} lazy summary={<span class="mono">{visibleCode(path)}</span>}>
          <CodeBlock text={content} />
        </Disclosure>
      ))}
    </div>
  );
}
