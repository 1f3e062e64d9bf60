import { Page } from "../ui/index.ts";

export function PairPage() {
  return <Page title="Pair this device" />;
}
