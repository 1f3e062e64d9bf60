import { routes } from "../context.ts";

export const historyRoutes = routes();
