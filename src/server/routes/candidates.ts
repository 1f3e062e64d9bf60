import { routes } from "../context.ts";

export const candidateRoutes = routes();
