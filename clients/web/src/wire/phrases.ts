export interface Phrase {
  key: string;
  args?: Arguments;
}

export type Argument = string | number | boolean | null | Phrase | Argument[];
export type Arguments = Record<string, Argument | undefined>;

/** The server's words, or (as a plain string) a user's own. */
export type Label = Phrase | string;

/** An integer of any size: beyond ±2^53 it is a decimal string. */
export type Exact = number | string;
