import { useSignal } from "@preact/signals";
import { Armchair, Compass, X } from "lucide";
import { useEffect } from "preact/hooks";
import { Button } from "../design/Button";
import { Icon } from "../design/Icon";
import { go } from "../session/links";
import { useTable } from "../table/table";
import { t } from "../words/language";
import { type Progress, progressAt, STEPS, type Step, saveProgress } from "./progress";
import { isDefence, watchSteps } from "./watch";
import "./Tour.css";

/** Hints for a newcomer's first five minutes, at a table that they play alone. */
export function Tour() {
  const table = useTable();
  const { link } = table.session;
  const stored = useSignal(progressAt(link.table));

  function update(changes: Partial<Progress>) {
    if (!stored.value) return;
    stored.value = { ...stored.value, ...changes };
    saveProgress(link.table, stored.value);
  }

  const did = (step: Step) => update({ done: [...new Set([...(stored.value?.done ?? []), step])] });
  useEffect(() => (stored.value ? watchSteps(table, did) : undefined), [table]);

  const progress = stored.value;
  if (!progress || progress.dismissed) return null;
  const isGm = table.isGm.value;
  const next = STEPS.find((one) => !progress.done.includes(one));
  // The opponents may well shoot first.
  const isUnderFire =
    !progress.done.includes("defend") &&
    table.scene.value.prompts.some((prompt) => isDefence(table, prompt));
  const due = next === "rewind" && !isGm ? "switch" : next;
  const step = isUnderFire ? "defend" : due;
  const offersChair = isGm ? step !== "rewind" : step === "switch" || !step;

  return (
    <aside class="tour" data-step={step ?? "done"} aria-label={t("tour.title")}>
      <Icon of={Compass} />
      <p aria-live="polite">
        <b>
          {step
            ? `${Math.min(progress.done.length + 1, STEPS.length)}/${STEPS.length}`
            : t("tour.done.title")}
        </b>{" "}
        {t(isUnderFire ? "tour.defend.now" : `tour.${step ?? "done"}`)}
      </p>
      <div class="row">
        {offersChair ? (
          <Button
            icon={Armchair}
            onClick={() => go({ ...link, token: isGm ? progress.player : progress.gm })}
          >
            {t(isGm ? "tour.to_player" : "tour.to_gm")}
          </Button>
        ) : (
          <Button look="quiet" onClick={() => step && did(step)}>
            {t("tour.skip")}
          </Button>
        )}
        <Button
          look="quiet"
          icon={X}
          label={t("tour.dismiss")}
          onClick={() => update({ dismissed: true })}
        />
      </div>
    </aside>
  );
}
