export const LEVELS = ["talk", "read-only", "workspace-write", "full-access"] as const;

export const writes = (level: typeof LEVELS[number]): boolean =>
  level === "workspace-write" || level === "full-access";

/** How hard a model is asked to think. */
export const EFFORTS = ["low", "medium", "high", "xhigh", "max"] as const;
export type Effort = typeof EFFORTS[number];

/** From the most severe down. */
export const SEVERITIES = ["critical", "high", "medium", "low", "note"] as const;
