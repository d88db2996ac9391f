import { CircleAlert } from "lucide";
import type { ComponentChildren } from "preact";
import { useContext, useId } from "preact/hooks";
import { Icon } from "../../design/Icon";
import type { Field } from "../../wire/fields";
import { read } from "../../words/language";
import { FormContext } from "../context";

interface Placed {
  field: Field;
  path: string;
}

/** Attributes that tie a control to its label, its hint and its fault. */
interface Ties {
  id: string;
  "aria-describedby": string;
  "aria-invalid": boolean;
}

interface FrameProps extends Placed {
  /** May share a line with others. */
  narrow?: boolean;
  /** The control brings its own label. */
  unlabelled?: boolean;
  children(ties: Ties): ComponentChildren;
}

/** A label, one control, and what there is to say about it. */
export function Frame({ field, path, narrow, unlabelled, children }: FrameProps) {
  const id = useId();
  const fault = useFault(path);
  return (
    <div class="field" data-narrow={narrow} data-faulty={Boolean(fault)} data-field={path}>
      {!unlabelled && (
        <label class="field-label" for={id}>
          {read(field.label)}
        </label>
      )}
      {children({ id, "aria-describedby": `${id}-remarks`, "aria-invalid": Boolean(fault) })}
      <Remarks id={`${id}-remarks`} field={field} fault={fault} />
    </div>
  );
}

interface SetProps extends Placed {
  onTouch?(): void;
  children: ComponentChildren;
}

/** The same, for several controls. */
export function FrameSet({ field, path, onTouch, children }: SetProps) {
  const id = useId();
  const fault = useFault(path);
  return (
    <fieldset
      class="field"
      data-kind={field.kind}
      data-faulty={Boolean(fault)}
      data-field={path}
      aria-describedby={id}
      onFocusIn={onTouch}
      onPointerDown={onTouch}
    >
      <legend class="field-label">{read(field.label)}</legend>
      {children}
      <Remarks id={id} field={field} fault={fault} />
    </fieldset>
  );
}

function useFault(path: string): string | undefined {
  const { fault } = useContext(FormContext);
  return fault?.path === path ? fault.text : undefined;
}

function Remarks({ id, field, fault }: { id: string; field: Field; fault?: string }) {
  return (
    <div id={id} class="field-remarks" hidden={!field.hint && !fault}>
      {field.hint && <small>{read(field.hint)}</small>}
      {fault && (
        <p class="field-fault" role="alert">
          <Icon of={CircleAlert} /> {fault}
        </p>
      )}
    </div>
  );
}
