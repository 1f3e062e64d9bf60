import type { ProcedurePages } from "../slots.ts";
import { lazyPage } from "../ui/lazy_page.tsx";

const JuryComposer = lazyPage(async () => (await import("./jury_composer.tsx")).JuryComposer);
const JuryPage = lazyPage(async () => (await import("./jury_page.tsx")).JuryPage);

export const juryPages: ProcedurePages = {
  composers: [{ path: "/jury", label: "Jury", icon: "scales", page: JuryComposer }],
  record: { path: "/juries/:id", page: JuryPage },
};
