export { usageInBrief } from "../../proceeding/usage.tsx";
