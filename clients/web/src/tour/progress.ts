import { recall, remember } from "../session/storage";

export const STEPS = ["attack", "defend", "check", "switch", "rewind"] as const;
export type Step = (typeof STEPS)[number];

/** A table that is being played alone: both its chairs, and what the newcomer has done so far. */
export interface Progress {
  gm: string;
  player: string;
  done: Step[];
  dismissed?: boolean;
}

export function beginTour(table: string, gm: string, player: string): void {
  saveProgress(table, { gm, player, done: [] });
}

export function progressAt(table: string): Progress | null {
  return recall<Progress | null>(`tour.${table}`, null);
}

export function saveProgress(table: string, progress: Progress): void {
  remember(`tour.${table}`, progress);
}
