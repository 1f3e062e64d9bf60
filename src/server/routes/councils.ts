import { routes } from "../context.ts";

export const councilRoutes = routes();
