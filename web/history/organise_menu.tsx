export function OrganiseMenu(_props: { id: string }) {
  return null;
}
