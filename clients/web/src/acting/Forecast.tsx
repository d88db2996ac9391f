import { useEffect, useRef } from "preact/hooks";
import { Notice } from "../design/Notice";
import { useTable } from "../table/table";
import { useRequest } from "../table/useRequest";
import { Widgets } from "../widgets/Widgets";
import type { Command } from "../wire/messages";
import { Refusal } from "../wire/refusal";
import type { Preview } from "../wire/widgets";
import { explain } from "../words/explain";
import "./Forecast.css";

const PAUSE_MS = 120;

export interface ForecastResult {
  preview?: Preview;
  /** Why the rules would refuse it. A form that is merely unfinished draws no objection. */
  objection?: Refusal;
}

/** What a command would do, kept up to date, and marked on the board while there is a mark. */
export function useForecast(command: Command | null): ForecastResult {
  const { pickers, forms } = useTable();
  const given = command ? forms.forecast(command) : undefined;
  const asking = given ? null : command;
  const { reply, failure } = useRequest<{ preview: Preview }>("preview", asking, PAUSE_MS);
  // The one that came with the form stays in sight until the next is here.
  const shown = useRef<Preview>(undefined);
  const preview = given ?? reply?.preview ?? (command && !failure ? shown.current : undefined);
  shown.current = preview;

  useEffect(() => {
    if (!preview) return;
    pickers.preview.value = preview;
    return () => {
      pickers.preview.value = null;
    };
  }, [preview]);

  const isObjection = failure instanceof Refusal && failure.code === "illegal";
  return { preview, objection: isObjection ? failure : undefined };
}

export function Forecast({ preview, objection }: ForecastResult) {
  return (
    <div class="forecast" aria-live="polite">
      {objection ? (
        <Notice tone="warning">{explain(objection)}</Notice>
      ) : (
        <Widgets widgets={preview?.widgets} />
      )}
    </div>
  );
}
