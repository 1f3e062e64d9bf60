// The tools that API members have in a workspace.
import { join, parse } from "node:path";
import * as z from "zod";
import { awakeTimeout } from "../../host/awake.ts";
import type { Boundary, Tool } from "../../members/member.ts";
import { writes } from "../../rules/core/levels.ts";
import type { Gate } from "../../security/secrets/gate.ts";
import type { Reach } from "../files.ts";
import { withValuesBack } from "../markers.ts";
import { within } from "../paths.ts";
import { runInBoundary } from "../sandbox.ts";
import type { Withheld } from "../withheld.ts";
import { listFiles, PAGE_CHARACTERS, readFileTool } from "./read.ts";
import { search } from "./search.ts";
import { editFileTool, writeFileTool } from "./write.ts";

/** One command that hangs should not use up the whole turn. */
const COMMAND_SECONDS = { reading: 120, writing: 600 };

/** Where the diffs under review lie open to members, who cannot write there. */
export const diffFolder = (scratch: string): string => join(scratch, "diffs");

export function reachOf({ folder, scratch, denyRead, level }: Boundary, withheld: Withheld): Reach {
  return level === "full-access"
    ? { folder, others: [parse(folder).root], denyRead: [], withheld: () => false }
    : {
      folder,
      others: [diffFolder(scratch)],
      denyRead: denyRead.filter((path) => within(folder, path)),
      withheld,
    };
}

const Run = z.object({ command: z.string().min(1) });

function run(boundary: Boundary): Tool<z.infer<typeof Run>> {
  const seconds = COMMAND_SECONDS[writes(boundary.level) ? "writing" : "reading"];
  return {
    name: "run",
    description: `Runs a bash command in the workspace for up to ${seconds} s. ` +
      "Nothing carries over to the next command but files. $TMPDIR is writable.",
    input: Run,
    detail: ({ command }) => command,
    async run({ command }, signal) {
      let total = 0;
      using timeout = awakeTimeout(seconds * 1000);
      const { code, output, stopped } = await runInBoundary(boundary, command, {
        signal: AbortSignal.any([signal, timeout.signal]),
        keep: PAGE_CHARACTERS,
        onOutput: (text) => total += text.length,
      });
      const cut = total > output.length ? `[${total - output.length} characters left out]\n` : "";
      if (stopped) throw new Error(`${cut}${output}\n[Stopped before it finished]`);
      return `${cut}${output}\n[Exit code ${code}]`;
    },
  };
}

/** While a command runs it could swap a folder for a link under a file tool, so they take turns. */
function oneAtATime(tools: Tool[]): Tool[] {
  let last: Promise<unknown> = Promise.resolve();
  return tools.map((tool) => ({
    ...tool,
    run(input, signal) {
      const result = last.then(() => tool.run(input, signal));
      last = result.catch(() => {});
      return result;
    },
  }));
}

export function toolsFor(boundary: Boundary, withheld: Withheld, gate: Gate): Tool[] {
  const reach = reachOf(boundary, withheld);
  const reading = [
    listFiles(reach),
    readFileTool(reach, gate),
    search(reach, gate),
    ...boundary.shell ? [run(boundary)] : [],
  ];
  if (!writes(boundary.level)) return reading;
  const { denyWrite } = boundary;
  return oneAtATime([
    ...reading,
    withValuesBack(writeFileTool(reach, denyWrite), reach, gate),
    withValuesBack(editFileTool(reach, denyWrite), reach, gate),
  ]);
}
