import type { Child } from "./spawn.ts";

const GRACE_MS = 1000;

/**
 * Ends a child and everything it started. Coding CLIs open further process groups, so the
 * descendants are noted first. SIGTERM comes before SIGKILL, which would leave their litter behind.
 */
export async function stopTree(child: Child): Promise<void> {
  if (Deno.build.os === "windows") {
    const { execFile } = process.getBuiltinModule("node:child_process");
    const args = ["/pid", `${child.pid}`, "/t", "/f"];
    await new Promise((done) => execFile("taskkill", args, { windowsHide: true }, done));
    return;
  }
  const family = await descendants(child.pid);
  signal(-child.pid, "SIGTERM");
  let timer: ReturnType<typeof setTimeout> | undefined;
  await Promise.race([child.status, new Promise((done) => timer = setTimeout(done, GRACE_MS))]);
  clearTimeout(timer);
  for (const pid of [-child.pid, ...family]) signal(pid, "SIGKILL");
}

async function descendants(root: number): Promise<number[]> {
  let table = "";
  try {
    const ps = new Deno.Command("ps", { args: ["-A", "-o", "pid=,ppid="] });
    table = new TextDecoder().decode((await ps.output()).stdout);
  } catch {
    // Without ps, the process group is all that can be reached.
  }
  const rows = table.trim().split("\n").map((row) => row.trim().split(/\s+/).map(Number));
  const children = Map.groupBy(rows, ([, parent]) => parent);
  const below = (pid: number): number[] =>
    (children.get(pid) ?? []).flatMap(([child]) => [child, ...below(child)]);
  return below(root);
}

function signal(pid: number, name: Deno.Signal): void {
  try {
    Deno.kill(pid, name);
  } catch {
    // It has already gone.
  }
}
