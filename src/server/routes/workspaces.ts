import { routes } from "../context.ts";

export const workspaceRoutes = routes();
