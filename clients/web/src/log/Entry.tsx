import { Crown, EyeOff, Undo2 } from "lucide";
import { memo } from "preact/compat";
import { openCard } from "../audit/open";
import { ProofMark } from "../audit/ProofMark";
import { Icon } from "../design/Icon";
import { RollView, RuleId } from "../dice/RollView";
import { LineMenu } from "../table/menus";
import type { Line, Roll } from "../wire/lines";
import { read, t } from "../words/language";
import { moment } from "../words/time";
import { Post } from "./Post";
import { isUndone } from "./wording";
import "./Entry.css";

/** All that one command did. */
export const Entry = memo(
  ({ lines }: { lines: Line[] }) => {
    const [first] = lines;
    if (!first) return null;
    return (
      <li class="entry" data-seq={first.seq} title={moment(first.time)}>
        <div class="entry-lines">
          {lines.map((line, place) => (
            <LineView key={place} line={line} />
          ))}
        </div>
        <LineMenu lines={lines} />
      </li>
    );
  },
  (before, now) =>
    before.lines.length === now.lines.length &&
    before.lines.every((line, place) => line === now.lines[place]),
);

export function LineView({ line }: { line: Line }) {
  const undone = isUndone(line);
  return (
    <div
      class="line"
      data-kind={line.kind ?? "play"}
      data-void={undone}
      data-private={line.private}
    >
      {line.kind === "chat" ? (
        <Post line={line} />
      ) : (
        <p class="line-text">
          {line.kind === "gm" && <Icon of={Crown} />} <span class="line-words">{read(line)}</span>{" "}
          <RuleId rule={line.rule} />
          {line.private && <Flag icon={EyeOff} text={t("log.private")} />}
          {undone && <Flag icon={Undo2} text={t("log.void")} />}
        </p>
      )}
      {line.roll && <RollButton roll={line.roll} />}
    </div>
  );
}

function Flag({ icon, text }: { icon: typeof Crown; text: string }) {
  return (
    <span class="line-flag">
      <Icon of={icon} /> {text}
    </span>
  );
}

function RollButton({ roll }: { roll: Roll }) {
  return (
    <button type="button" class="line-roll" data-roll={roll.id} onClick={() => openCard(roll.id)}>
      <RollView roll={roll}>
        <ProofMark roll={roll} />
      </RollView>
    </button>
  );
}
