import { MenuItem } from "../design/Menu";
import { useTable } from "../table/table";
import type { Values } from "../wire/fields";
import type { Offer } from "../wire/panels";
import { read, t } from "../words/language";
import { begin } from "./begin";

interface Props {
  /** Undefined while they are on their way. */
  offers: Offer[] | undefined;
  /** What their forms start with. */
  values?: Values;
}

/** Offers as the items of a menu. */
export function OfferItems({ offers, values }: Props) {
  const table = useTable();
  if (!offers) return <small class="menu-item">{t("common.loading")}</small>;
  return (
    <>
      {offers.map((offer) => (
        <MenuItem
          key={offer.id}
          hint={read(offer.unavailable)}
          onSelect={() => begin(table, offer, values)}
        >
          {read(offer.label)}
        </MenuItem>
      ))}
    </>
  );
}
