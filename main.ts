import { keepLoopbackFromProxies } from "./src/host/environment.ts";
import { CHILD_FLAG } from "./src/host/self.ts";

// Each role loads only its own code, which keeps the command line quick to start.
const children: Record<string, () => Promise<{ main(args: string[]): Promise<void> }>> = {
  reader: () => import("./src/documents/child.ts"),
  sandbox: () => import("./src/workspace/sandbox_child.ts"),
};

if (Deno.args[0] === CHILD_FLAG) {
  children[Deno.args[1]]().then(({ main }) => main(Deno.args.slice(2)));
} else {
  keepLoopbackFromProxies();
  import("./src/cli/main.ts").then(({ main }) => main(Deno.args)).then(Deno.exit);
}
