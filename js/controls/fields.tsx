/** Labelled form controls. */

import type { ComponentChildren } from "preact";
import type { Problem } from "../kernel/messages.ts";
import { useUniqueId } from "./ids.ts";

type Size = "narrow" | "medium" | "wide" | "line";

export interface FieldProps {
  label: string;
  size?: Size;
  /** Marks the control as the cause of the refusal that is shown beside it. */
  invalid?: boolean;
}

/** A label above a control, which gets the label's id. */
export function Field(
  { label, size = "medium", children }: FieldProps & { children(id: string): ComponentChildren },
) {
  const id = useUniqueId();
  return (
    <div class={`wd-field wd-${size}`}>
      <label for={id}>{label}</label>
      {children(id)}
    </div>
  );
}

export interface TextProps extends FieldProps {
  value: string;
  onInput(value: string): void;
  placeholder?: string;
}

/** The attributes that every text input shares. */
export const textInput = (id: string, { invalid, value, placeholder }: TextProps) => ({
  id,
  value,
  placeholder,
  class: "wd-input",
  autocomplete: "off",
  "aria-invalid": invalid,
});

export function TextField(props: TextProps) {
  return (
    <Field {...props}>
      {(id) => (
        <input
          {...textInput(id, props)}
          onInput={(event) => props.onInput(event.currentTarget.value)}
        />
      )}
    </Field>
  );
}

interface SelectProps<Value> extends FieldProps {
  value: Value;
  options: readonly (readonly [value: Value, label: string])[];
  onChange(value: Value): void;
}

export function SelectField<Value>(props: SelectProps<Value>) {
  return (
    <Field {...props}>
      {(id) => (
        <select
          id={id}
          class="wd-input"
          aria-invalid={props.invalid}
          value={String(props.value)}
          onChange={(event) => props.onChange(props.options[event.currentTarget.selectedIndex]![0])}
        >
          {props.options.map(([value, label]) => (
            <option key={String(value)} value={String(value)}>{label}</option>
          ))}
        </select>
      )}
    </Field>
  );
}

export function Checkbox(
  props: { checked: boolean; onChange(checked: boolean): void; children: ComponentChildren },
) {
  return (
    <label class="wd-checkbox">
      <input
        type="checkbox"
        checked={props.checked}
        onChange={(event) => props.onChange(event.currentTarget.checked)}
      />
      <span>{props.children}</span>
    </label>
  );
}

/** A form whose controls wrap in a row. Enter submits it. */
export function Form(props: { label: string; onSubmit(): void; children: ComponentChildren }) {
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        props.onSubmit();
      }}
    >
      <div class="wd-form" role="group" aria-label={props.label}>{props.children}</div>
    </form>
  );
}

export function ProblemNote({ problem }: { problem?: Problem }) {
  return problem?.message ? <p class="wd-problem" role="alert">{problem.message}</p> : null;
}
