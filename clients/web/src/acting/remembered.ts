import { stillUsable, worthRemembering } from "../forms/values";
import { recall, remember } from "../session/storage";
import { offerKey, type Table } from "../table/table";
import type { Values } from "../wire/fields";
import type { Offer } from "../wire/panels";

function memory(table: Table): [key: string, choices: Record<string, Values>] {
  const key = `choices.${table.session.link.table}`;
  return [key, recall(key, {})];
}

/** What an offer's form starts with: the thing that it edits, or else the choices made last time. */
export function startingValues(table: Table, offer: Offer): Values {
  const [, choices] = memory(table);
  return offer.values ?? stillUsable(offer.fields, choices[offerKey(offer)] ?? {});
}

export function rememberChoices(table: Table, offer: Offer, values: Values): void {
  // A new character should not inherit the last one's encounter, nor a hand-over its seat.
  if (offer.values || offer.group === "table" || offer.group === "character") return;
  const [key, choices] = memory(table);
  remember(key, { ...choices, [offerKey(offer)]: worthRemembering(offer.fields, values) });
}
