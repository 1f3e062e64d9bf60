import { routes } from "../context.ts";

export const connectionRoutes = routes();
