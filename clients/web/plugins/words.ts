import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parse } from "smol-toml";
import type { Plugin } from "vite";

const SOURCE = fileURLToPath(new URL("../src", import.meta.url));
const PREFIX = "virtual:words/";

export function sourceFiles(pattern: RegExp): string[] {
  return readdirSync(SOURCE, { recursive: true, encoding: "utf8" })
    .filter((name) => pattern.test(name))
    .sort()
    .map((name) => join(SOURCE, name));
}

export function wordFiles(): string[] {
  return sourceFiles(/words\.toml$/);
}

/** A file's keys, each with its words by language. */
export function readWords(file: string): [string, Record<string, unknown>][] {
  return Object.entries(parse(readFileSync(file, "utf8"))) as [string, Record<string, unknown>][];
}

/** Gathers every feature's `words.toml` into one module per language: `virtual:words/es`. */
export function words(): Plugin {
  return {
    name: "tirada-words",
    resolveId: (id) => (id.startsWith(PREFIX) ? `\0${id}` : null),
    load(id) {
      if (!id.startsWith(`\0${PREFIX}`)) return null;
      const language = id.slice(PREFIX.length + 1);
      const files = wordFiles();
      for (const file of files) this.addWatchFile(file);
      const entries = files.flatMap(readWords).map(([key, texts]) => [key, texts[language]]);
      return `export default ${JSON.stringify(Object.fromEntries(entries))}`;
    },
  };
}
