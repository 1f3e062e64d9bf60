// Serves from a fresh build, and builds and serves again whenever a source file changes.
const SOURCES = ["main.ts", "src", "web", "data"];
/** An editor's save is several file events. */
const SETTLE_MS = 150;

const deno = (...args: string[]) => new Deno.Command(Deno.execPath(), { args }).spawn();

let stopServer = async () => {};

/** A build that fails prints why, and leaves the last good server running. */
async function rebuild(): Promise<void> {
  if (!(await deno("task", "-q", "build").status).success) return;
  await stopServer();
  const server = deno("run", "-q", "-P=app", "dist/moot.js", "serve", ...Deno.args);
  let running = true;
  const exited = server.status.then(() => running = false);
  stopServer = async () => {
    if (running) server.kill();
    await exited;
  };
}

let building = rebuild();
let timer: ReturnType<typeof setTimeout> | undefined;
for await (const { kind } of Deno.watchFs(SOURCES)) {
  if (kind === "access") continue;
  clearTimeout(timer);
  timer = setTimeout(() => building = building.then(rebuild), SETTLE_MS);
}
