import { BellRing, Hourglass, X } from "lucide";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Button } from "../design/Button";
import { Icon } from "../design/Icon";
import { Menu, MenuItem } from "../design/Menu";
import { toastError } from "../design/Toasts";
import { Form } from "../forms/Form";
import { PickersContext } from "../forms/pickers";
import { fill, merged } from "../forms/values";
import { seatName } from "../table/scene";
import { useTable } from "../table/table";
import { Widgets } from "../widgets/Widgets";
import type { Option, Values } from "../wire/fields";
import type { Command } from "../wire/messages";
import type { Prompt } from "../wire/panels";
import { read, t } from "../words/language";
import { moment } from "../words/time";
import { Forecast, ifItHolds, useForecast } from "./Forecast";
import { isTyping } from "./focus";
import { actWithRealDice } from "./RealDice";
import "./Prompts.css";

const MOST_BUTTONS = 6;

/** The questions that this viewer may answer. The first of their own is open; others can be. */
export function Prompts() {
  const table = useTable();
  const scene = table.scene.value;
  const [chosen, choose] = useState<string | null>(null);
  const open = scene.prompts.find(({ id }) => id === chosen) ?? scene.prompts.find(needsOwnAnswer);

  const folded = (prompt: Prompt) => {
    const name = seatName(scene, scene.characters.get(prompt.character ?? "")?.controller);
    return (
      <button key={prompt.id} type="button" class="prompt-folded" onClick={() => choose(prompt.id)}>
        <Icon of={prompt.borrowed ? Hourglass : BellRing} />
        <span>
          {read(prompt.text)}
          {prompt.borrowed && <small>{t("prompt.borrow", { name })}</small>}
        </span>
      </button>
    );
  };

  return (
    <>
      {open && <PromptCard key={open.id} prompt={open} />}
      {scene.prompts.filter((prompt) => prompt !== open).map(folded)}
    </>
  );
}

/** A character's aside is, since it offers them something to do. */
export function needsOwnAnswer(prompt: Prompt): boolean {
  return !prompt.borrowed && (!prompt.aside || Boolean(prompt.character));
}

function PromptCard({ prompt }: { prompt: Prompt }) {
  const table = useTable();
  const card = useRef<HTMLElement>(null);
  const name = table.scene.value.characters.get(prompt.character ?? "")?.name;
  // Play goes on beside an aside, so it has the board only if it was the last thing taken up.
  const [isTakenUp, takeUp] = useState(false);
  const action = table.opened.value;
  useLayoutEffect(() => takeUp(false), [action]);
  const hasBoard = !prompt.aside || (isTakenUp && !action);

  // Focus goes to the card and not to a button, so that a key already on its way answers nothing.
  useLayoutEffect(() => {
    if (!isTyping()) card.current?.focus();
    card.current?.scrollIntoView({ block: "nearest" });
  }, []);

  return (
    <section
      ref={card}
      class="prompt stack"
      tabIndex={-1}
      aria-label={t("prompt.title")}
      onPointerUp={() => takeUp(true)}
      onKeyUp={() => takeUp(true)}
    >
      <header>
        <Icon of={BellRing} />
        <h2>{name ? t("prompt.for", { name }) : t("prompt.title")}</h2>
        <PromptMenu prompt={prompt} />
      </header>
      <p class="prompt-text">{read(prompt.text)}</p>
      <Widgets widgets={prompt.widgets} />
      <PickersContext.Provider value={hasBoard ? table.pickers : null}>
        <Answers prompt={prompt} />
      </PickersContext.Provider>
      {prompt.deadline && <small>{t("prompt.deadline", { time: moment(prompt.deadline) })}</small>}
    </section>
  );
}

function Answers({ prompt }: { prompt: Prompt }) {
  const table = useTable();
  const [busy, setBusy] = useState(false);
  const draft = table.draft(`prompt:${prompt.id}`);
  const quick = quickAnswers(prompt);
  const answer = (values: Values): Command => ({
    action: "answer",
    args: { ...values, prompt: prompt.id },
  });
  const filled = fill(prompt.fields, merged(prompt.values ?? {}, draft.value));
  const given = ifItHolds(prompt.forecast, prompt.fields, filled);
  const forecast = useForecast(prompt.previews && !quick ? answer(filled) : null, given);

  if (!quick) {
    return (
      <Form
        fields={prompt.fields}
        start={prompt.values}
        draft={draft}
        submit={t("prompt.answer")}
        onSubmit={(values) => actWithRealDice(table, answer(values))}
      >
        <Forecast {...forecast} />
      </Form>
    );
  }

  async function send(values: Values) {
    if (busy) return;
    setBusy(true);
    await actWithRealDice(table, answer(values)).catch(toastError);
    setBusy(false);
  }

  return (
    <div class="offers answers">
      {quick.map(({ values, label, hint, unavailable }, place) => (
        <Button
          key={place}
          disabled={Boolean(unavailable)}
          aria-busy={busy}
          onClick={() => send(values)}
        >
          {read(label)}
          {(unavailable ?? hint) && <small>{read(unavailable ?? hint)}</small>}
        </Button>
      ))}
    </div>
  );
}

type QuickAnswer = Omit<Option, "value"> & { values: Values };

/** A question with a single short list of answers takes one click. */
function quickAnswers({ fields: [field, ...others] }: Prompt): QuickAnswer[] | null {
  if (!field || others.length > 0) return null;
  if (field.kind === "toggle") {
    return [
      { label: field.label, hint: field.hint, values: { [field.name]: true } },
      { label: t("prompt.no"), values: { [field.name]: false } },
    ];
  }
  if (field.kind !== "choice" || field.options.length > MOST_BUTTONS) return null;
  const none = field.optional ? [{ value: "", label: t("prompt.no") }] : [];
  return [...field.options, ...none].map((one) => ({
    ...one,
    values: { [field.name]: one.value },
  }));
}

function PromptMenu({ prompt }: { prompt: Prompt }) {
  const { isGm, session } = useTable();
  const abandon = () => session.act({ action: "abandon", args: { prompt: prompt.id } });
  if (!isGm.value) return null;
  return (
    <Menu label={t("prompt.menu")}>
      <MenuItem icon={X} onSelect={() => abandon().catch(toastError)}>
        {t("prompt.abandon")}
      </MenuItem>
    </Menu>
  );
}
