import type { Board, Character } from "../wire/panels";
import type { Square } from "../wire/widgets";
import { COMPASS, footprint, isOn, lineBetween, plus, same } from "./squares";

const STRAIGHT_FIRST = COMPASS.toSorted((one, other) => Math.hypot(...one) - Math.hypot(...other));

/**
 * A likely way from one square to another: straight if that looks clear, or else around walls and
 * those who stand in the way. It is only a suggestion. What a path costs is the server's say.
 */
export function route(board: Board, others: Character[], size: number, from: Square, to: Square) {
  const solid = board.patches.filter(({ terrain }) => ["wall", "obstacle"].includes(terrain.look));
  const walls = new Set(solid.flatMap(({ squares }) => squares.map(String)));
  const standing = others.flatMap(({ token, card }) =>
    token && !card.down ? footprint(token) : [],
  );
  const taken = new Set(standing.map(String));
  const touches = (squares: Set<string>, square: Square) =>
    footprint({ square, size }).some((part) => squares.has(String(part)));

  const mayStep = (here: Square, next: Square) => {
    const corners: Square[] = [next, [here[0], next[1]], [next[0], here[1]]];
    const isWalled = corners.some((corner) => !same(corner, here) && touches(walls, corner));
    return isOn(board, next) && !isWalled && !touches(taken, next);
  };

  const straight = lineBetween(from, to);
  const isClear = straight.every((square, index) => mayStep(straight[index - 1] ?? from, square));
  return isClear ? straight : (shortestWay(from, to, mayStep) ?? straight);
}

function shortestWay(from: Square, to: Square, mayStep: (here: Square, next: Square) => boolean) {
  const cameFrom = new Map<string, Square>([[String(from), from]]);
  const frontier = [from];
  for (const here of frontier) {
    if (same(here, to)) return traceBack(cameFrom, from, to);
    for (const next of STRAIGHT_FIRST.map((step) => plus(here, step))) {
      if (cameFrom.has(String(next)) || !mayStep(here, next)) continue;
      cameFrom.set(String(next), here);
      frontier.push(next);
    }
  }
  return null;
}

function traceBack(cameFrom: Map<string, Square>, from: Square, to: Square): Square[] {
  const way: Square[] = [];
  for (let at = to; !same(at, from); at = cameFrom.get(String(at)) ?? from) way.unshift(at);
  return way;
}
