import { routes } from "../context.ts";

export const documentRoutes = routes();
