/** Every menu of the table page. A feature that needs an entry adds it here. */

import { Image, Link, Map as MapIcon, Plus, Settings, Trash2, Users, X } from "lucide";
import { OfferItems } from "../acting/OfferItems";
import { useOffers } from "../acting/offers";
import { AuditItems, EntryItems } from "../audit/items";
import { BackgroundDialog } from "../board/BackgroundDialog";
import { Confirm } from "../design/Confirm";
import { openDialog } from "../design/Dialog";
import { Menu, MenuDivider, MenuItem } from "../design/Menu";
import { complain } from "../design/Toasts";
import { openInvite, openOwnLink, openSeats } from "../manage/dialogs";
import { openOrders } from "../planning/Plans";
import { AwayItems } from "../returning/AwayItems";
import { ExportItem, ImportItems } from "../sheets/items";
import type { Line } from "../wire/lines";
import type { Character, Encounter, Offer, Prompt } from "../wire/panels";
import { t } from "../words/language";
import { PostItems } from "../writing/PostItems";
import { useTable } from "./table";

/** Offers that have a better place than a menu. */
const PLACED_ELSEWHERE = ["say", "roll", "set_role", "remove_seat", "set_background"];

function listed(offers: Offer[] | undefined, group: Offer["group"]): Offer[] | undefined {
  return offers?.filter((offer) => offer.group === group && !PLACED_ELSEWHERE.includes(offer.id));
}

function adds({ id }: Offer): boolean {
  return id.startsWith("add_");
}

export function TableMenu() {
  return (
    <Menu label={t("table.menu")} icon={Settings}>
      <TableItems />
    </Menu>
  );
}

function TableItems() {
  const table = useTable();
  const offers = listed(useOffers({}), "table");
  const isGm = table.isGm.value;
  const askToDelete = () =>
    openDialog(
      <Confirm title={t("table.delete")} onConfirm={() => table.session.request("delete")}>
        {t("table.delete.explained", { title: table.scene.value.table.title })}
      </Confirm>,
    );
  return (
    <>
      <MenuItem icon={Users} onSelect={openSeats}>
        {t("seats.title")}
      </MenuItem>
      {isGm && (
        <MenuItem icon={Plus} onSelect={openInvite}>
          {t("invite.title")}
        </MenuItem>
      )}
      {table.session.seat.value && (
        <MenuItem icon={Link} onSelect={openOwnLink}>
          {t("own_link.title")}
        </MenuItem>
      )}
      <AwayItems />
      <MenuDivider />
      <AuditItems />
      <OfferItems offers={offers?.filter((offer) => !adds(offer))} />
      <MenuDivider />
      {isGm && (
        <MenuItem icon={Trash2} onSelect={askToDelete}>
          {t("table.delete")}
        </MenuItem>
      )}
    </>
  );
}

export function AddMenu() {
  return (
    <Menu label={t("table.add")} icon={Plus} named>
      <AddItems />
    </Menu>
  );
}

function AddItems() {
  const table = useTable();
  const encounter = table.encounter.value;
  const offers = listed(useOffers({}), "table")?.filter(adds);
  const ruleset = encounter?.ruleset ?? table.scene.value.table.ruleset;
  const isForeign = ({ id }: Offer) =>
    id.startsWith("add_character.") && !id.startsWith(`add_character.${ruleset}.`);
  return (
    <>
      <OfferItems
        offers={offers?.filter((offer) => !isForeign(offer))}
        values={encounter && { encounter: encounter.id }}
      />
      <ImportItems ruleset={ruleset} offers={offers} />
      <MenuDivider />
      <OfferItems offers={offers?.filter(isForeign) ?? []} />
    </>
  );
}

export function EncounterMenu({ encounter }: { encounter: Encounter }) {
  return (
    <Menu label={t("table.encounter_menu")} icon={MapIcon} named>
      <EncounterItems encounter={encounter.id} />
    </Menu>
  );
}

function EncounterItems({ encounter }: { encounter: string }) {
  const offers = useOffers({ encounter });
  return (
    <>
      <OfferItems offers={listed(offers, "board")} />
      {offers?.some(({ id }) => id === "set_background") && (
        <MenuItem
          icon={Image}
          onSelect={() => openDialog(<BackgroundDialog encounter={encounter} />)}
        >
          {t("board.background")}
        </MenuItem>
      )}
      <MenuDivider />
      <OfferItems offers={listed(offers, "encounter") ?? []} />
    </>
  );
}

export function CharacterMenu({ character }: { character: Character }) {
  if (!useTable().mayPlay(character)) return null;
  return (
    <Menu label={t("characters.menu", { name: character.name })}>
      <CharacterItems character={character} />
    </Menu>
  );
}

function CharacterItems({ character }: { character: Character }) {
  const offers = listed(useOffers({ actor: character.id }), "character");
  const isOrder = ({ id }: Offer) => id.startsWith("set_order.") || id === "drop_order";
  return (
    <>
      <OfferItems offers={offers?.filter((offer) => !isOrder(offer))} />
      {offers?.some(isOrder) && (
        <MenuItem onSelect={() => openOrders(character)}>{t("orders.title")}</MenuItem>
      )}
      <ExportItem character={character} />
    </>
  );
}

export function PromptMenu({ prompt }: { prompt: Prompt }) {
  const { isGm, session } = useTable();
  const abandon = () => session.act({ action: "abandon", args: { prompt: prompt.id } });
  if (!isGm.value) return null;
  return (
    <Menu label={t("prompt.menu")}>
      <MenuItem icon={X} onSelect={() => abandon().catch(complain)}>
        {t("prompt.abandon")}
      </MenuItem>
    </Menu>
  );
}

/** For one entry of the log: `lines` are all of one seq. */
export function LineMenu({ lines }: { lines: Line[] }) {
  return (
    <Menu label={t("log.menu")}>
      <PostItems lines={lines} />
      <EntryItems lines={lines} />
    </Menu>
  );
}
