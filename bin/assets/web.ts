import { bundle } from "../bundle.ts";

export const sources = ["web", "src"];

export async function build(): Promise<void> {
  const { js, css } = await bundle("web/main.tsx", { platform: "browser" });
  await Deno.writeTextFile("build/app.js", js);
  await Deno.writeTextFile("build/app.css", css);
}
