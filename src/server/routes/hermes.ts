import { routes } from "../context.ts";

export const hermesRoutes = routes();
