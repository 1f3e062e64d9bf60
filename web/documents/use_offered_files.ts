import { useEffect, useRef, useState } from "preact/hooks";

const carriesFiles = (event: DragEvent): boolean => !!event.dataTransfer?.types.includes("Files");

/** Takes files dropped or pasted anywhere on the page. True while some are dragged over it. */
export function useOfferedFiles(onFiles: (files: File[]) => void): boolean {
  const [dragging, setDragging] = useState(false);
  const take = useRef(onFiles);
  take.current = onFiles;
  useEffect(() => {
    const listening = new AbortController();
    const options = { signal: listening.signal };
    document.addEventListener("dragover", (event) => {
      if (!carriesFiles(event)) return;
      event.preventDefault();
      setDragging(true);
    }, options);
    document.addEventListener("dragleave", (event) => {
      if (!event.relatedTarget) setDragging(false);
    }, options);
    document.addEventListener("drop", (event) => {
      if (!carriesFiles(event)) return;
      event.preventDefault();
      setDragging(false);
      take.current([...event.dataTransfer?.files ?? []]);
    }, options);
    document.addEventListener("paste", (event) => {
      const files = [...event.clipboardData?.files ?? []];
      // Office programs put a picture of copied text beside the text.
      const isText = event.clipboardData?.types.includes("text/plain") &&
        files.every(({ type }) => type.startsWith("image/"));
      if (!files.length || isText) return;
      event.preventDefault();
      take.current(files);
    }, options);
    return () => listening.abort();
  }, []);
  return dragging;
}
