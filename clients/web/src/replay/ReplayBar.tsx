import {
  ChevronLeft,
  ChevronRight,
  GitFork,
  Pause,
  Play,
  SkipBack,
  SkipForward,
  Undo2,
  X,
} from "lucide";
import { useEffect, useMemo } from "preact/hooks";
import { openRewind } from "../audit/open";
import { Button } from "../design/Button";
import { openDialog } from "../design/Dialog";
import { Menu, MenuItem } from "../design/Menu";
import { Badge } from "../design/Notice";
import { lineText } from "../lines/wording";
import { useTable } from "../table/table";
import type { Line } from "../wire/lines";
import type { TablePanel } from "../wire/panels";
import { read, t } from "../words/language";
import { ForkDialog } from "./ForkDialog";
import { Replay } from "./replay";
import "./ReplayBar.css";

const SPEEDS = [0.5, 1, 2, 4, 8];

export function ReplayBar({ from }: { from: number }) {
  const table = useTable();
  const replay = useMemo(() => new Replay(table), []);
  const leave = () => {
    table.replayBar.value = null;
  };

  useEffect(() => replay.begin(from), []);

  return (
    <section class="replay" aria-label={t("replay.title")}>
      <div class="replay-heading">
        <Position replay={replay} />
        {table.isGm.value && <FromHere seq={replay.seq.value} />}
        <Button icon={X} onClick={leave}>
          {t("replay.leave")}
        </Button>
      </div>
      <Timeline replay={replay} />
      <div class="row">
        <Transport replay={replay} />
        {table.isGm.value && <ViewAs replay={replay} />}
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it */}
      <p class="replay-caption" aria-live="polite" tabIndex={0}>
        {replay.shown.value.lines.map(lineText).join(" · ")}
      </p>
    </section>
  );
}

interface Props {
  replay: Replay;
}

function Position({ replay }: Props) {
  const { seq } = replay.shown.value;
  return (
    <p>
      <b>{t("replay.title")}</b> <small>{t("replay.position", { seq, last: replay.last })}</small>{" "}
      {seq > 0 && replay.isAbandoned.value && <Badge tone="warning">{t("replay.abandoned")}</Badge>}
    </p>
  );
}

function Timeline({ replay }: Props) {
  const { last } = replay;
  const place = ({ seq }: Line) => `${(100 * (seq - 1)) / Math.max(last - 1, 1)}%`;
  return (
    <div class="timeline">
      {/* The skip buttons reach the same marks from a keyboard. */}
      <div class="timeline-marks" aria-hidden="true">
        {replay.marks.value.map((mark, order) => (
          <button
            key={order}
            type="button"
            tabIndex={-1}
            title={read(mark)}
            data-kind={mark.kind}
            data-void={mark.void}
            style={{ left: place(mark) }}
            onClick={() => replay.seek(mark.seq)}
          >
            {mark.kind === "round" && read(mark.args.round)}
          </button>
        ))}
      </div>
      <input
        type="range"
        min={1}
        max={last}
        value={replay.seq.value}
        aria-label={t("replay.timeline")}
        onInput={({ currentTarget }) => replay.seek(currentTarget.valueAsNumber)}
      />
    </div>
  );
}

function Transport({ replay }: Props) {
  const isPlaying = replay.isPlaying.value;
  const step = (by: number) => replay.seek(replay.seq.value + by);
  return (
    <div class="replay-transport">
      <Button
        look="quiet"
        icon={SkipBack}
        label={t("replay.mark_back")}
        onClick={() => replay.skip(-1)}
      />
      <Button
        look="quiet"
        icon={ChevronLeft}
        label={t("replay.step_back")}
        onClick={() => step(-1)}
      />
      <Button
        look="primary"
        icon={isPlaying ? Pause : Play}
        label={t(isPlaying ? "replay.pause" : "replay.play")}
        onClick={() => replay.playOrPause()}
      />
      <Button
        look="quiet"
        icon={ChevronRight}
        label={t("replay.step_on")}
        onClick={() => step(1)}
      />
      <Button
        look="quiet"
        icon={SkipForward}
        label={t("replay.mark_on")}
        onClick={() => replay.skip(1)}
      />
      <select
        class="input"
        aria-label={t("replay.speed")}
        value={replay.speed.value}
        onChange={({ currentTarget }) => {
          replay.speed.value = Number(currentTarget.value);
        }}
      >
        {SPEEDS.map((speed) => (
          <option key={speed} value={speed}>
            {speed}×
          </option>
        ))}
      </select>
    </div>
  );
}

function ViewAs({ replay }: Props) {
  const { seats } = useTable().session.view.value.table as TablePanel;
  return (
    <select
      class="input"
      aria-label={t("replay.eyes")}
      value={replay.viewAs.value ?? ""}
      onChange={({ currentTarget }) => replay.lookThrough(currentTarget.value || null)}
    >
      <option value="">{t("replay.eyes.own")}</option>
      {seats
        .filter(({ role }) => role !== "gm")
        .map(({ id, name }) => (
          <option key={id} value={id}>
            {t("replay.eyes.of", { name })}
          </option>
        ))}
    </select>
  );
}

function FromHere({ seq }: { seq: number }) {
  return (
    <Menu label={t("replay.menu")}>
      <MenuItem icon={Undo2} onSelect={() => openRewind(seq)}>
        {t("replay.rewind")}
      </MenuItem>
      <MenuItem icon={GitFork} onSelect={() => openDialog(<ForkDialog seq={seq} />)}>
        {t("fork.title")}
      </MenuItem>
    </Menu>
  );
}
