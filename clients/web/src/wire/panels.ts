import type { Field, Option, Values } from "./fields";
import type { Label, Phrase } from "./phrases";
import type { Card, Preview, Square, Token, Widget } from "./widgets";

/** Panels by id, as the server sends them. `readScene` sorts them into their kinds. */
export type View = Record<string, unknown>;

export type Role = "gm" | "player" | "spectator";

export interface Seat {
  id: string;
  name: string;
  role: Role;
  was_gm?: boolean;
}

export interface TablePanel {
  title: string;
  ruleset: string;
  seats: Seat[];
  archived?: boolean;
  physical_dice?: boolean;
  witnessing?: boolean;
  pins?: { id: string; text: string }[];
}

export interface Wait {
  /** With none, the GM is awaited. */
  character: string | null;
  reason: "turn" | "prompt" | "post";
  /** Who has been asked for a post. */
  seat?: string;
  /** It is their turn, but their own action has stopped at a prompt. */
  held?: boolean;
  deadline?: number;
}

export interface Encounter {
  id: string;
  name: Label;
  ruleset: string;
  round: number;
  waits: Wait[];
  widgets: Widget[];
  fighting?: boolean;
  /** Seats. With none given, it is everyone's. */
  members?: string[];
  finished?: boolean;
  hidden?: boolean;
}

export interface Terrain {
  id: string;
  label: Phrase;
  look: "wall" | "rough" | "cover" | "haze" | "obstacle";
  strength: number;
}

/** The north or the west side of a square. */
export type Edge = [x: number, y: number, side: "n" | "w"];

export interface Door {
  edges: Edge[];
  state?: "open" | "shut" | "locked";
  secret?: boolean;
}

/** A set of squares. Square `x` of a row is bit `x % 8` of its byte `x >> 3`. */
export type Rows = Uint8Array[];

export interface Sight {
  fog: Rows;
  in_view: Rows;
}

export interface Board {
  width: number;
  height: number;
  square: Phrase;
  diagonals: "single" | "alternate";
  patches: { terrain: Terrain; squares: Square[] }[];
  fog: Square[];
  markers: { id: string; square: Square; label: Label }[];
  edges?: Edge[];
  doors?: Door[];
  /** With sight on, the scene adds this from the `sight` panel, and fills in the fog. */
  inView?: Square[];
  background?: string;
  space?: boolean;
}

export interface Counter {
  id: string;
  name: Label;
  value: number;
  most?: number;
}

export interface Character {
  id: string;
  name: string;
  ruleset: string;
  side: "heroes" | "foes" | "rivals" | "bystanders";
  pc: boolean;
  card: Card;
  encounter?: string;
  token?: Token;
  aboard?: string;
  controller?: string;
  hidden?: boolean;
  notes?: Label[];
  counters?: Counter[];
  backstage?: boolean;
  /** The hash of a picture. */
  portrait?: string;
  description?: string;
  private_description?: string;
  /** What is left of their queued turn, and why it has stopped if it has. */
  queued?: Phrase[];
  snag?: Phrase;
}

/** What an action is about: a character, an encounter, or (with neither) the table. */
export interface Subject {
  actor?: string;
  encounter?: string;
}

/** An action, as updates name it. */
export interface MenuEntry extends Subject {
  id: string;
  label: Phrase;
  group: "play" | "more" | "character" | "board" | "encounter" | "table" | "house_rules";
  unavailable?: Phrase;
  previews?: boolean;
  /** It is known to have no fields. */
  formless?: boolean;
  /** The name of a choice in its form, and the options of it that are shown as buttons. */
  buttons_for?: string;
  buttons?: Option[];
}

export interface Offer extends MenuEntry {
  fields: Field[];
  values?: Values;
}

export interface Prompt {
  id: string;
  text: Phrase;
  fields: Field[];
  widgets?: Widget[];
  character?: string;
  encounter?: string;
  previews?: boolean;
  /** It holds nothing up, and can be answered at leisure. */
  aside?: boolean;
  borrowed?: boolean;
  /** What its form starts with. */
  values?: Values;
  deadline?: number;
  forecast?: FirstForecast;
}

/** What a form would do as it is first filled in, which saves asking for a preview. */
export interface FirstForecast {
  args: Values;
  preview: Preview;
}
