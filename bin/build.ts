import { bundle } from "./bundle.ts";

await Deno.mkdir("dist", { recursive: true });
await Deno.writeTextFile("dist/moot.js", (await bundle("main.ts")).js);
