import type { Line } from "../wire/lines";

/** How many lines are drawn while following the newest, and how many more each page adds. */
export const PAGE = 100;
const MOST_DRAWN = 3 * PAGE;

export interface Window {
  /** The lines to draw, gathered by seq. */
  entries: Line[][];
  /** How many of the lines given lie above and below them. */
  above: number;
  below: number;
}

/** The part of a log that is drawn: from a seq on, or (with null) its end. Never part of a seq. */
export function windowOf(lines: Line[], from: number | null): Window {
  const first = from ?? lines[lines.length - PAGE]?.seq ?? 0;
  const found = lines.findIndex((line) => line.seq >= first);
  const above = found < 0 ? lines.length : found;
  const entries: Line[][] = [];
  let drawn = 0;
  for (const line of lines.slice(above)) {
    const entry = entries.at(-1);
    if (entry?.[0]?.seq === line.seq) entry.push(line);
    else if (drawn < MOST_DRAWN) entries.push([line]);
    else break;
    drawn++;
  }
  return { entries, above, below: lines.length - above - drawn };
}
