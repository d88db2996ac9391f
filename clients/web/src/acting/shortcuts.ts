import { closeDialogs } from "../design/Dialog";
import { useTable } from "../table/table";
import type { Character } from "../wire/panels";
import type { Shortcut } from "../wire/widgets";

/** How to follow a shortcut on a character's sheet, if this viewer may. */
export function useShortcut(character: Character): ((shortcut: Shortcut) => void) | undefined {
  const table = useTable();
  if (!table.mayPlay(character)) return undefined;
  return ({ action, args }) => {
    closeDialogs();
    table.open({ id: action, actor: character.id, encounter: character.encounter }, args);
  };
}
