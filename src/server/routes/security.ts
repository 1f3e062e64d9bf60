import { routes } from "../context.ts";

export const securityRoutes = routes();
