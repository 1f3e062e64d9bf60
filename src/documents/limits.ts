export * from "../rules/document_limits.ts";
