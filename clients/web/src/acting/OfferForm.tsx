import { useEffect, useRef } from "preact/hooks";
import { Button } from "../design/Button";
import { Notice } from "../design/Notice";
import { Form } from "../forms/Form";
import { fill, merged, pinned } from "../forms/values";
import { offerKey, useTable } from "../table/table";
import type { Values } from "../wire/fields";
import type { Offer } from "../wire/panels";
import { read, t } from "../words/language";
import { Forecast, ifItHolds, useForecast } from "./Forecast";
import { adds, commandFor, labelOf } from "./offers";
import { actWithRealDice } from "./RealDice";
import { rememberChoices, startingValues } from "./remembered";

interface Props {
  offer: Offer;
  onDone(): void;
  onCancel(): void;
}

/** Any action's form, with what it would do shown above its button. */
export function OfferForm({ offer, onDone, onCancel }: Props) {
  const table = useTable();
  const isGm = table.isGm.value;
  const draft = table.draft(offerKey(offer));
  const start = startingValues(table, offer);
  const values = fill(offer.fields, merged(start, draft.value));
  const isPlay = offer.group === "play" || offer.group === "more";
  const isEdit = Boolean(offer.values) && !isPlay;
  const editedFrom = useRef(start);
  editedFrom.current = pinned(start, editedFrom.current, draft.value);
  const hasForecast = (offer.previews || isPlay) && !offer.unavailable;
  const given = ifItHolds(table.forms.forecast(offer), offer.fields, values);
  const forecast = useForecast(hasForecast ? commandFor(offer, values) : null, given);

  // An edit that was closed unsaved must not come back, when what it edits has moved on.
  useEffect(() => (isEdit ? forget : undefined), []);

  function forget() {
    draft.value = {};
  }

  async function submit(values: Values, force: boolean) {
    const origin = isEdit && { edited_from: fill(offer.fields, editedFrom.current) };
    const command = { ...commandFor(offer, { ...values, ...origin }), force: force || undefined };
    const mayRoll = isPlay || offer.id === "roll";
    await (mayRoll ? actWithRealDice(table, command) : table.session.act(command));
    rememberChoices(table, offer, values);
    forget();
    onDone();
  }

  function cancel() {
    forget();
    onCancel();
  }

  const reason = offer.unavailable && <Notice tone="warning">{read(offer.unavailable)}</Notice>;
  if (reason && !isGm) {
    return (
      <div class="stack">
        {reason}
        <Button onClick={onCancel}>{t("acting.back")}</Button>
      </div>
    );
  }
  return (
    <Form
      fields={offer.fields}
      start={start}
      draft={draft}
      submit={submitLabel(offer, values)}
      mayForce={isGm}
      unavailable={Boolean(offer.unavailable ?? forecast.objection)}
      onSubmit={submit}
      onCancel={cancel}
    >
      {reason || <Forecast {...forecast} />}
    </Form>
  );
}

function submitLabel(offer: Offer, values: Values): string {
  if (offer.values) return t("acting.save");
  return adds(offer) ? t("table.add") : read(labelOf(offer, values));
}
