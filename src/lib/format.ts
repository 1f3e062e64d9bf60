// Numbers in words.

export function dollars(amount: number): string {
  return `$${amount.toFixed(amount > 0 && amount < 0.1 ? 4 : 2)}`;
}

export const plural = (count: number, noun: string): string =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** The first few, and how many more there are. */
export function someNames(names: (string | number)[], most = 10): string {
  const rest = names.length - most;
  return names.slice(0, most).join(", ") + (rest > 0 ? ` and ${rest} more` : "");
}

export function byteSize(bytes: number): string {
  const power = Math.min(4, Math.floor(Math.log2(Math.max(1, bytes)) / 10));
  const amount = Number((bytes / 1024 ** power).toFixed(1));
  return `${amount} ${["bytes", "KiB", "MiB", "GiB", "TiB"][power]}`;
}

export const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;
