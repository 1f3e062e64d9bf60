// What clients ask and are told about a folder, before it is a meeting's workspace.
import * as z from "zod";
import { Severity } from "../rules/core/workspace.ts";

export const FolderPath = z.string().trim().min(1, "The folder's path is empty.");

export const Playbook = z.object({
  name: z.string(),
  title: z.string(),
  summary: z.string(),
  brief: z.string(),
  failOn: Severity.describe("The default for --fail-on"),
});
export type Playbook = z.infer<typeof Playbook>;

export const Listing = z.object({
  path: z.string(),
  parent: z.string().nullable(),
  objection: z.string().nullable().describe("Why this folder cannot itself be a workspace"),
  folders: z.array(z.object({ name: z.string(), path: z.string(), repository: z.boolean() })),
  more: z.number().describe("How many folders are not listed"),
});
export type Listing = z.infer<typeof Listing>;

export const Reviewable = z.object({
  base: z.string().nullable().describe("Null for uncommitted work alone"),
  label: z.string(),
});
export type Reviewable = z.infer<typeof Reviewable>;

export const Cloned = z.object({
  path: z.string(),
  origin: z.string(),
  head: z.string().nullable(),
  outcome: z.enum(["cloned", "updated", "current", "kept"]),
  message: z.string().describe("The outcome in a sentence"),
});
export type Cloned = z.infer<typeof Cloned>;

export const Canary = z.object({
  name: z.string().describe("What was tried"),
  outcome: z.enum(["blocked", "escaped", "unproven"])
    .describe("Unproven: it failed without a sandbox too, so its failure inside shows nothing"),
});
export type Canary = z.infer<typeof Canary>;

export const SandboxReport = z.object({
  name: z.string(),
  level: z.enum(["read-only", "workspace-write"]),
  canaries: z.array(Canary),
  problem: z.string().nullable().describe("Why the level is not on offer in this sandbox"),
  exposure: z.object({ score: z.number().nullable(), worst: z.number() }),
});
export type SandboxReport = z.infer<typeof SandboxReport>;

export const InspectRequest = z.strictObject({
  path: FolderPath,
  exclude: z.array(z.string()).default([]),
  include: z.array(z.string()).default([]),
});
export type InspectRequest = z.infer<typeof InspectRequest>;

export const Inspection = z.object({
  path: z.string(),
  git: z.object({
    root: z.string(),
    origin: z.string().nullable(),
    head: z.string().nullable(),
    branch: z.string().nullable(),
    changed: z.number().describe("Paths with uncommitted work"),
  }).nullable(),
  files: z.number().describe("How many files members can read, installed packages aside"),
  withheld: z.array(z.string()),
  secrets: z.array(z.string()).describe(
    "Where readable files hold a secret, which members get a marker in place of",
  ),
  documents: z.array(z.string()).describe(
    "Binary documents, which members read only as attachments",
  ),
  more: z.object({ withheld: z.number(), secrets: z.number(), documents: z.number() }).describe(
    "How many are not listed",
  ),
  sandboxes: z.array(SandboxReport),
});
export type Inspection = z.infer<typeof Inspection>;
