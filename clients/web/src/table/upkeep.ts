import { effect } from "@preact/signals";
import { isPressing } from "../acting/Prompts";
import { forgetSeat, rememberSeat } from "../session/known";
import { Refusal } from "../wire/refusal";
import { t } from "../words/language";
import { seatName } from "./scene";
import type { Table } from "./table";

/** What runs for as long as a table is open. Each returns how to stop it. */
export const UPKEEP: ((table: Table) => () => void)[] = [
  (table) => table.followTurns(),
  (table) => table.followNewEncounters(),
  keepSeatKnown,
  keepTitle,
];

export function isAwaited(table: Table): boolean {
  const { prompts, encounters } = table.scene.value;
  const waits = encounters.flatMap((encounter) => encounter.waits);
  return (
    table.mayAct.value && (prompts.some(isPressing) || waits.some((wait) => table.isForMe(wait)))
  );
}

function keepSeatKnown({ session, scene }: Table) {
  return effect(() => {
    const ended = session.ended.value;
    if (ended && (!(ended instanceof Refusal) || ended.code === "unauthorized"))
      forgetSeat(session.link);
    if (!session.live.value) return;
    rememberSeat({
      ...session.link,
      seat: session.seat.value,
      role: session.role.value,
      title: scene.peek().table.title,
      name: seatName(scene.peek(), session.seat.value) ?? "",
      visited: Date.now(),
    });
  });
}

function keepTitle(table: Table) {
  return effect(() => {
    const call = isAwaited(table) && t("table.your_move");
    document.title = [call, table.scene.value.table.title, "Tirada"].filter(Boolean).join(" · ");
  });
}
