import type { Line } from "../wire/lines";

const indexes = new WeakMap<Line[], Map<unknown, Line[]>>();

export function isCorrection(line: Line): boolean {
  return line.key === "chat.corrected";
}

export function isPost(line: Line): boolean {
  return line.kind === "chat" && !isCorrection(line);
}

/** A post's corrections, oldest first. Whoever holds a post holds all the lines after it. */
export function correctionsOf(post: Line, held: Line[]): Line[] | undefined {
  let index = indexes.get(held);
  if (!index) {
    index = new Map();
    for (const line of held.filter(isCorrection)) {
      index.set(line.args.post, [...(index.get(line.args.post) ?? []), line]);
    }
    indexes.set(held, index);
  }
  return index.get(post.seq);
}
