export const signInLink = (url: string, token: string): string => `${url}/#token=${token}`;

export function hasDesktop(): boolean {
  if (Deno.env.get("SSH_CONNECTION") || !Deno.stdout.isTerminal()) return false;
  return Deno.build.os !== "linux" ||
    !!(Deno.env.get("DISPLAY") || Deno.env.get("WAYLAND_DISPLAY"));
}

/** A failure to open a browser is ignored, as the link has been printed. */
export function openInBrowser(link: string): void {
  const [opener, ...args] = Deno.build.os === "windows"
    ? ["rundll32", "url.dll,FileProtocolHandler"]
    : [Deno.build.os === "darwin" ? "open" : "xdg-open"];
  process.getBuiltinModule("node:child_process")
    .spawn(opener, [...args, link], { detached: true, stdio: "ignore" })
    .on("error", () => {})
    .unref();
}
