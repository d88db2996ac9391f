import subsetFont from "subset-font";
import type { Plugin } from "vite";

/** Printable Latin-1, typographer's punctuation and Russian: what `theme.css` asks of its fonts. */
const RANGES: [first: number, last: number][] = [
  [0x20, 0x7e],
  [0xa0, 0xff],
  [0x2010, 0x2027],
  [0x401, 0x401],
  [0x410, 0x451],
];

const LETTERS = RANGES.flatMap(([first, last]) =>
  Array.from({ length: last - first + 1 }, (_, place) => String.fromCodePoint(first + place)),
).join("");

const SUBSET = { targetFormat: "woff2", keepFeatures: ["kern", "lnum"] } as const;

/** Strips the fonts of ligatures, alternates and other letters, which are nearly half their weight. */
export function slimFonts(): Plugin {
  return {
    name: "tirada-slim-fonts",
    async generateBundle(_, bundle) {
      for (const file of Object.values(bundle)) {
        if (file.type !== "asset" || !file.fileName.endsWith(".woff2")) continue;
        file.source = await subsetFont(Buffer.from(file.source), LETTERS, SUBSET);
      }
    },
  };
}
