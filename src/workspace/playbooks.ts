import architecture from "../../data/playbooks/architecture.md" with { type: "text" };
import bugs from "../../data/playbooks/bugs.md" with { type: "text" };
import changes from "../../data/playbooks/changes.md" with { type: "text" };
import dependencies from "../../data/playbooks/dependencies.md" with { type: "text" };
import performance from "../../data/playbooks/performance.md" with { type: "text" };
import readiness from "../../data/playbooks/readiness.md" with { type: "text" };
import reporting from "../../data/playbooks/reporting.md" with { type: "text" };
import security from "../../data/playbooks/security.md" with { type: "text" };
import tests from "../../data/playbooks/tests.md" with { type: "text" };
import type { Playbook } from "../contract/folders.ts";

export type { Playbook };

const playbook = (name: string, summary: string, task: string): Playbook => ({
  name,
  title: name[0].toUpperCase() + name.slice(1),
  summary,
  brief: `${task}\n${reporting}`.trim(),
  failOn: "high",
});

export const CHANGES_PLAYBOOK: Playbook = playbook(
  "changes",
  "Uncommitted work, and any commits since a base",
  changes,
);

export const PLAYBOOKS: Playbook[] = [
  CHANGES_PLAYBOOK,
  playbook("security", "Faults that an attacker could exploit", security),
  playbook("bugs", "Code that does not do what it says", bugs),
  playbook("dependencies", "Pinning, licences, unused and risky packages", dependencies),
  playbook("architecture", "Structure, coupling and the cost of change", architecture),
  playbook("tests", "Whether the tests would catch a mistake", tests),
  playbook("performance", "Slowness that users would notice", performance),
  playbook("readiness", "Whether it is fit to release", readiness),
];
