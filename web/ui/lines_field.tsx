import type { ComponentProps } from "preact";
import { useState } from "preact/hooks";
import { TextArea } from "./fields.tsx";

interface LinesProps extends Omit<ComponentProps<typeof TextArea>, "value" | "onChange"> {
  value?: string[];
  onChange(lines: string[]): void;
}

const linesOf = (text: string): string[] =>
  text.split("\n").map((line) => line.trim()).filter(Boolean);

/** A list, an item a line. Blank lines stay while they are being typed, though the list holds none. */
export function LinesField({ value = [], onChange, ...rest }: LinesProps) {
  const [typed, setTyped] = useState("");
  const text = value.join("\n");
  return (
    <TextArea
      {...rest}
      value={linesOf(typed).join("\n") === text ? typed : text}
      onChange={(text) => {
        setTyped(text);
        onChange(linesOf(text));
      }}
    />
  );
}
