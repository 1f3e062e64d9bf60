import { bundleFiles } from "../bundle.ts";

export const sources = ["web", "src"];

export async function build(): Promise<void> {
  const files = await bundleFiles("web/main.tsx", { platform: "browser", codeSplitting: true });
  // The entry's style sheet holds the lazy pages' styles too, so theirs are not needed.
  const { "main.js": script, "main.css": styles, ...rest } = files;
  const chunks = Object.entries(rest).filter(([name]) => name.endsWith(".js"));
  await Deno.writeTextFile("build/app.js", script);
  await Deno.writeTextFile("build/app.css", styles);
  await Deno.writeTextFile("build/chunks.json", JSON.stringify(Object.fromEntries(chunks)));
}
