import { Dialog } from "../design/Dialog";
import { RollView } from "../dice/RollView";
import type { Line } from "../wire/lines";
import { read, t } from "../words/language";

/** One roll in full, however many dice it has. */
export function RollDialog({ line }: { line: Line }) {
  return (
    <Dialog title={t("log.roll")}>
      <p>{read(line)}</p>
      {line.roll && <RollView roll={line.roll} most={line.roll.dice.length} />}
    </Dialog>
  );
}
