import type { ProcedurePages } from "../slots.ts";
import { lazyPage } from "../ui/lazy_page.tsx";

const EvalComposer = lazyPage(async () => (await import("./eval_composer.tsx")).EvalComposer);
const EvalPage = lazyPage(async () => (await import("./eval_page.tsx")).EvalPage);

export const evalPages: ProcedurePages = {
  composers: [{
    path: "/eval",
    label: "Eval",
    icon: "check",
    page: EvalComposer,
    occasional: true,
  }],
  record: { path: "/evals/:id", page: EvalPage },
};
