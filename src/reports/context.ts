/** What a report says that is not in the log. */
export interface ReportContext {
  title: string;
  url: string;
  pin: { pinned: boolean; project: string | null; tags: string[] } | null;
}
