import { join } from "node:path";
import type { Space } from "../contract/history_responses.ts";
import { remove, sizeOf } from "./files.ts";

export const LEAST_RESERVE = 2 * 1024 ** 3;
const LEAST_UNIT = 256 * 1024;
const SPARE_BYTES = 512 * 1024;

export type Disk = Pick<Space, "disk" | "free">;

export async function diskOf(folder: string): Promise<Disk> {
  const { statfs } = process.getBuiltinModule("node:fs/promises");
  const { blocks, bavail, bsize } = await statfs(folder);
  return { disk: blocks * bsize, free: bavail * bsize };
}

/** Holds a little space back, and gives it up on a full disk so that Moot can start and delete. */
export async function tendSpare(dataDir: string): Promise<void> {
  const path = join(dataDir, "spare");
  if ((await diskOf(dataDir)).free < 2 * SPARE_BYTES) await remove(path);
  else if (!await sizeOf(path)) await Deno.writeFile(path, new Uint8Array(SPARE_BYTES));
}

/** How many meetings fit, given every meeting's size and how many count toward the limit. */
export function roomOn({ disk, free }: Disk, sizes: number[], kept: number): Omit<Space, "used"> {
  const reserve = Math.max(LEAST_RESERVE, Math.floor(disk / 10));
  const growth = Math.max(0, Math.min(Math.floor(free / 2), free - reserve));
  const large = Float64Array.from(sizes).sort()[Math.ceil(sizes.length * 0.9) - 1] ?? 0;
  const unit = Math.max(LEAST_UNIT, large);
  return { disk, free, reserve, growth, unit, kept, room: kept + Math.floor(growth / unit) };
}
