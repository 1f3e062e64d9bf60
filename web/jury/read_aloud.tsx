import { useEffect, useState } from "preact/hooks";
import { Button, toast } from "../ui/index.ts";

export function ReadAloud({ text }: { text: string }) {
  const [reading, setReading] = useState(false);
  useEffect(() => {
    if (!reading) return;
    const utterance = new SpeechSynthesisUtterance(text);
    utterance.onend = () => setReading(false);
    utterance.onerror = () => {
      toast("This browser has no voice to read it with.", "bad");
      setReading(false);
    };
    speechSynthesis.speak(utterance);
    return () => {
      utterance.onend = utterance.onerror = null;
      speechSynthesis.cancel();
    };
  }, [reading]);
  if (!globalThis.speechSynthesis) return null;
  return (
    <Button icon={reading ? "stop" : "speak"} onClick={() => setReading(!reading)}>
      {reading ? "Stop reading" : "Read aloud"}
    </Button>
  );
}
