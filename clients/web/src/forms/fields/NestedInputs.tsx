import { Plus, Trash2 } from "lucide";
import { Button } from "../../design/Button";
import type { GroupField, RowsField, Values } from "../../wire/fields";
import { read, t } from "../../words/language";
import type { FieldProps } from "../context";
import { Fields } from "../Fields";
import { merged, worthRemembering } from "../values";
import { FrameSet } from "./Frame";
import "./NestedInputs.css";

export function GroupInput({ field, value, path, onChange }: FieldProps<GroupField, Values>) {
  return (
    <FrameSet field={field} path={path}>
      <Fields fields={field.fields} values={value} path={`${path}.`} onChange={onChange} />
    </FrameSet>
  );
}

export function RowsInput({ field, value: rows, path, onChange }: FieldProps<RowsField, Values[]>) {
  const name = read(field.label);
  // A flurry's next strike is most often like its last.
  const add = () => onChange([...rows, worthRemembering(field.fields, rows.at(-1) ?? {})]);
  return (
    <FrameSet field={field} path={path}>
      <ol class="rows">
        {rows.map((row, place) => (
          <li key={place}>
            <Fields
              fields={field.fields}
              values={row}
              path={`${path}.${place}.`}
              onChange={(changes) => onChange(rows.with(place, merged(row, changes)))}
            />
            {rows.length > (field.fewest ?? 0) && (
              <Button
                look="quiet"
                icon={Trash2}
                label={t("form.remove_row", { name, number: place + 1 })}
                onClick={() => onChange(rows.toSpliced(place, 1))}
              />
            )}
          </li>
        ))}
      </ol>
      {rows.length < field.most && (
        <div>
          <Button icon={Plus} aria-label={`${t("form.add_row")}: ${name}`} onClick={add}>
            {t("form.add_row")}
          </Button>
        </div>
      )}
    </FrameSet>
  );
}
