import { habits, stillUsable } from "../forms/values";
import { remember } from "../session/storage";
import { choicesAt } from "../table/forms";
import { offerKey, type Table } from "../table/table";
import type { Values } from "../wire/fields";
import type { Offer } from "../wire/panels";

/** What an offer's form starts with: the thing that it edits, or else the habits of last time. */
export function startingValues(table: Table, offer: Offer): Values {
  const [, choices] = choicesAt(table.session);
  const last = habits(offer.fields, choices[offerKey(offer)] ?? {});
  return offer.values ?? stillUsable(offer.fields, last);
}

export function rememberChoices(table: Table, offer: Offer, values: Values): void {
  // A new character should not inherit the last one's encounter, nor a hand-over its seat.
  if (offer.values || offer.group === "table" || offer.group === "character") return;
  const [key, choices] = choicesAt(table.session);
  const latest = { ...choices[offerKey(offer)], ...habits(offer.fields, values) };
  remember(key, { ...choices, [offerKey(offer)]: latest });
}
