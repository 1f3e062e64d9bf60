import type { ImageFacts } from "../../src/rules/core/document.ts";
import { useLoad } from "../ui/index.ts";

export type LoadImage = (at: number) => Promise<{ url: string }>;

interface Props {
  load: LoadImage;
  at: number;
  image: ImageFacts;
  alt: string;
}

/** The server wants a token, which an `<img>` cannot send, so the picture comes as a data URL. */
export function Picture({ load, at, image, alt }: Props) {
  const { data } = useLoad(() => load(at));
  return data ? <img alt={alt} src={data.url} width={image.width} height={image.height} /> : null;
}
