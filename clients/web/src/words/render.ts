import type { Argument, Phrase } from "../wire/phrases";

type PluralForms = Partial<Record<Intl.LDMLPluralRule, string>>;
export type Dictionary = Record<string, string | PluralForms>;

export function reportMissing(key: string): void {
  console.error(`No words for ${key}`);
}

/** Turns keys and arguments into the sentences of one language. */
export class Phrasebook {
  private readonly plurals: Intl.PluralRules;

  constructor(
    language: string,
    readonly dictionary: Dictionary,
    private readonly onMissing: (key: string) => void = reportMissing,
  ) {
    this.plurals = new Intl.PluralRules(language);
  }

  /** Arguments go in once and are not read again, so braces that a user typed stay braces. */
  render(argument: Argument | undefined): string {
    if (argument === null || argument === undefined) return "";
    if (Array.isArray(argument)) return argument.map((item) => this.render(item)).join(", ");
    if (typeof argument !== "object") return String(argument);
    return this.template(argument).replace(/\{(\w+)\}/g, (_, name: string) =>
      this.render(argument.args?.[name]),
    );
  }

  private template({ key, args }: Phrase): string {
    const words = this.dictionary[key];
    if (words === undefined) {
      this.onMissing(key);
      return "…";
    }
    if (typeof words === "string") return words;
    return words[this.plurals.select(Number(args?.count))] ?? words.other ?? words.many ?? "…";
  }
}
