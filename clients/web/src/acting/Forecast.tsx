import { useEffect, useRef } from "preact/hooks";
import { Notice } from "../design/Notice";
import { fill } from "../forms/values";
import { useTable } from "../table/table";
import { useRequest } from "../table/useRequest";
import { Widgets } from "../widgets/Widgets";
import type { Field, Values } from "../wire/fields";
import type { Command } from "../wire/messages";
import type { FirstForecast } from "../wire/panels";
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

/** Its preview, if the form is filled in as it supposes. */
export function ifItHolds(first: FirstForecast | undefined, fields: Field[], values: Values) {
  const holds = first && JSON.stringify(fill(fields, first.args)) === JSON.stringify(values);
  return holds ? first.preview : undefined;
}

/** What a command would do, kept up to date, and marked on the board while there is a mark. */
export function useForecast(command: Command | null, given?: Preview): ForecastResult {
  const { pickers } = useTable();
  const asking = given ? null : command;
  const { reply, failure } = useRequest<{ preview: Preview }>("preview", asking, PAUSE_MS);
  // The one that came with the form stays in sight until the next is here.
  const shown = useRef<Preview>(undefined);
  const preview = command && !failure ? (given ?? reply?.preview ?? shown.current) : undefined;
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
