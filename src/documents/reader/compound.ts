// Microsoft's compound files: the Office formats before 2007, and every locked one since.
import CFB from "cfb";
import { part } from "./parts.ts";
import { cannotRead, type FileReading } from "./reading.ts";
import { amendRuns, sideStories, writeBack } from "./word_binary.ts";
import { standInForSigns } from "./word_signs.ts";

const WORD_97 = 0xc1;
const LOCKED = 0x0100;
const SECOND_TABLE = 0x0200;

export async function readCompound(bytes: Uint8Array): Promise<FileReading> {
  const file = CFB.parse(bytes);
  const stream = (name: string) => CFB.find(file, `/${name}`);
  if (stream("EncryptedPackage") || stream("EncryptedSummary")) throw cannotRead("password");
  if (stream("Workbook") || stream("Book")) return (await part("sheets")).readSheets(bytes);
  if (stream("PowerPoint Document")) return (await part("office")).readOffice(bytes, "ppt");
  const main = stream("WordDocument");
  if (!main) throw cannotRead("binary");

  const { readOffice } = await part("office");
  const word = Uint8Array.from(main.content);
  const header = new DataView(word.buffer);
  const flags = header.getUint16(0x0a, true);
  if (flags & LOCKED) throw cannotRead("password");
  if (header.getUint16(2, true) < WORD_97) throw cannotRead("old");
  const tableStream = stream(flags & SECOND_TABLE ? "1Table" : "0Table");
  if (!tableStream) throw cannotRead("damaged");
  const table = Uint8Array.from(tableStream.content);
  const withSigns = standInForSigns(word, table, Uint8Array.from(stream("Data")?.content ?? []));
  amendRuns(word, table);
  writeBack(bytes, Uint8Array.from(main.content), word);
  const { text, warnings } = readOffice(bytes, "doc", sideStories(word, table));
  return { text: withSigns(text), warnings };
}
