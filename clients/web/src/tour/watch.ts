import { isRewind } from "../session/story";
import type { Table } from "../table/table";
import type { Command } from "../wire/messages";
import type { Step } from "./progress";

/** Tells each step of the tour as the newcomer does it. Returns how to stop. */
export function watchSteps(table: Table, did: (step: Step) => void): () => void {
  const { session } = table;
  let attempt: Step | undefined;

  const stopListening = session.listen((event) => {
    if (event.op === "sending") attempt = stepOf(table, event.command);
    if (event.op === "accepted" && attempt) did(attempt);
    if (event.op === "update" && event.lines.some(isRewind)) did("rewind");
  });
  const onClick = ({ target }: Event) => (target as Element).closest("[data-roll]") && did("check");
  document.addEventListener("click", onClick);
  if (table.isGm.value) did("switch");

  return () => {
    stopListening();
    document.removeEventListener("click", onClick);
  };
}

/** An attack is an action aimed at someone. A defence is an answer given out of turn. */
function stepOf(table: Table, { action, actor, args }: Command): Step | undefined {
  const { offers, prompts } = table.scene.value;
  const asked = prompts.find(({ id }) => id === args.prompt)?.character;
  if (action === "answer") {
    const isUnderFire = table.encounter.value?.round && asked && !table.isUp(asked);
    return isUnderFire ? "defend" : undefined;
  }
  const offer = offers.find((one) => one.id === action && one.actor === actor);
  return offer?.fields.some(({ kind }) => kind === "token") ? "attack" : undefined;
}
