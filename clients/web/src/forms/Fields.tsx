import type { ComponentType } from "preact";
import { useContext } from "preact/hooks";
import type { Field, Values } from "../wire/fields";
import { t } from "../words/language";
import { type FieldProps, FormContext } from "./context";
import { PathInput, SquareInput, SquaresInput } from "./fields/BoardInputs";
import { ChoiceInput, ChoicesInput } from "./fields/ChoiceInputs";
import { DialInput } from "./fields/DialInput";
import { GroupInput, RowsInput } from "./fields/NestedInputs";
import { NumberInput, TextInput, ToggleInput } from "./fields/PlainInputs";
import { fill, holds } from "./values";

const INPUTS = {
  choice: ChoiceInput,
  token: ChoiceInput,
  choices: ChoicesInput,
  tokens: ChoicesInput,
  number: NumberInput,
  toggle: ToggleInput,
  text: TextInput,
  dice: TextInput,
  square: SquareInput,
  squares: SquaresInput,
  path: PathInput,
  group: GroupInput,
  rows: RowsInput,
  dial: DialInput,
} satisfies Record<Field["kind"], unknown>;

interface Props {
  fields: Field[];
  values: Values;
  /** What goes before each field's name in its path: empty, or ending in a dot. */
  path: string;
  onChange(changes: Values): void;
}

/** The fields that apply, with the advanced ones folded away unless they need to be seen. */
export function Fields({ fields, values, path, onChange }: Props) {
  const { fault } = useContext(FormContext);
  const shown = fields.filter((field) => holds(field.when, values));
  const advanced = shown.filter((field) => field.advanced);

  const input = (field: Field) => {
    const Input = INPUTS[field.kind] as ComponentType<FieldProps<Field, unknown>>;
    return (
      <Input
        key={field.name}
        field={field}
        value={values[field.name]}
        siblings={values}
        path={path + field.name}
        onChange={(value) => onChange({ [field.name]: value })}
      />
    );
  };

  const needsSeeing = ({ name }: Field) => {
    const usual = fill(fields, { ...values, [name]: undefined })[name];
    const isFaulty = `${fault?.path}.`.startsWith(`${path}${name}.`);
    return isFaulty || JSON.stringify(values[name]) !== JSON.stringify(usual);
  };

  const unfold = (details: HTMLDetailsElement | null) => {
    if (details && advanced.some(needsSeeing)) details.open = true;
  };

  return (
    <div class="fields">
      {shown.filter((field) => !field.advanced).map(input)}
      {advanced.length > 0 && (
        <details class="fold" ref={unfold}>
          <summary>{t("form.advanced")}</summary>
          <div class="fields">{advanced.map(input)}</div>
        </details>
      )}
    </div>
  );
}
