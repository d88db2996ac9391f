/**
 * Paragraphs, quotes, bold and italics, read into a tree in which all else is text.
 * A full Markdown parser would take a tenth of the first load, mostly for what must be refused.
 */

export type Inline = string | { tag: "strong" | "em" | "code"; children: Inline[] };
export type Block = { tag: "p"; children: Inline[] } | { tag: "blockquote"; children: Block[] };

const DEEPEST = 4;
const QUOTE = /^ {0,3}> ?/;
/** An escape, an inline roll (whose stars multiply), or a run of one mark. */
const SPECIAL = /(\\[\\*_>]|\[\[(?:[^[\]\n]|\[[^[\]\n]*\])+\]\]|\*+|_+)/;
const IN_A_WORD = /[\p{L}\p{N}]/u;

export function readBlocks(text: string, depth = 0): Block[] {
  const groups: { isQuote: boolean; lines: string[] }[] = [];
  let isOpen = false;
  for (const line of text.split("\n")) {
    const isQuote = depth < DEEPEST && QUOTE.test(line);
    const isBlank = !line.trim();
    if (!isBlank && (!isOpen || groups.at(-1)?.isQuote !== isQuote)) {
      groups.push({ isQuote, lines: [] });
    }
    if (!isBlank) groups.at(-1)?.lines.push(isQuote ? line.replace(QUOTE, "") : line);
    isOpen = !isBlank;
  }
  return groups.map(({ isQuote, lines }) =>
    isQuote
      ? { tag: "blockquote", children: readBlocks(lines.join("\n"), depth + 1) }
      : { tag: "p", children: readInline(lines.join("\n")) },
  );
}

/** Marks that may yet be closed, and where they stand among what has been read. */
interface Opener {
  marks: string;
  place: number;
}

function readInline(text: string): Inline[] {
  const pieces = text.split(SPECIAL).filter(Boolean);
  const read: Inline[] = [];
  const openers: Opener[] = [];
  for (const [index, piece] of pieces.entries()) {
    if (!/^[*_]/.test(piece)) {
      read.push(literal(piece));
      continue;
    }
    const before = pieces[index - 1]?.at(-1) ?? " ";
    const after = pieces[index + 1]?.[0] ?? " ";
    const mayClose = before.trim() && !IN_A_WORD.test(after);
    const mayOpen = after.trim() && !IN_A_WORD.test(before);
    const marks = mayClose ? close(piece, openers, read) : piece;
    if (marks && mayOpen && marks.length <= 3 && openers.length < DEEPEST) {
      openers.push({ marks, place: read.length });
    }
    read.push(marks);
  }
  return read;
}

function literal(piece: string): Inline {
  if (/^\\[\\*_>]$/.test(piece)) return piece.slice(1);
  return /^\[\[.+\]\]$/.test(piece) ? { tag: "code", children: [piece] } : piece;
}

/** Wraps what these marks close, and returns those that are left over. */
function close(marks: string, openers: Opener[], read: Inline[]): string {
  const found = openers.findLastIndex((opener) => opener.marks[0] === marks[0]);
  const opener = openers[found];
  if (!opener) return marks;
  const used = Math.min(opener.marks.length, marks.length, 2);
  opener.marks = opener.marks.slice(used);
  openers.length = opener.marks ? found + 1 : found;
  const children = read.splice(opener.place + 1);
  read[opener.place] = opener.marks;
  read.push({ tag: used === 2 ? "strong" : "em", children });
  return close(marks.slice(used), openers, read);
}
