import type { ComponentChildren } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { SettingView } from "../kernel/messages.ts";
import { Checkbox, Field, type FieldProps, SelectField } from "./fields.tsx";

export type SettingValue = SettingView["value"];

interface Props {
  setting: SettingView;
  value: SettingValue;
  invalid?: boolean;
  onChange(value: SettingValue): void;
  /** Follows a tick box's label. */
  children?: ComponentChildren;
}

export const isFlag = (setting: SettingView) => typeof setting.value === "boolean";

/** The control for one option or declaration of any variant. */
export function SettingControl({ setting, value, invalid, onChange, children }: Props) {
  const label = setting.cost ? `${setting.label} (${setting.cost})` : setting.label;
  const size = setting.cost ? "medium" : "narrow";
  const field = { label, size, invalid } as const;
  if (isFlag(setting)) {
    return <Checkbox checked={!!value} onChange={onChange}>{label}{children}</Checkbox>;
  }
  if (setting.choices.length) {
    return <SelectField {...field} value={value} options={setting.choices} onChange={onChange} />;
  }
  return <TypedSetting {...{ ...field, value, onChange }} />;
}

/** Reports its value once it is whole, on Enter or on leaving the field. */
function TypedSetting(
  { value, onChange, ...field }: FieldProps & Pick<Props, "value" | "onChange">,
) {
  const [text, setText] = useState("");
  useLayoutEffect(() => setText(String(value ?? "")), [value]);
  const isNumber = typeof value === "number";
  function report(typed: string) {
    if (!isNumber) onChange(typed);
    else if (typed) onChange(+typed);
    else setText(String(value)); // An empty field is no 0.
  }
  return (
    <Field {...field}>
      {(id) => (
        <input
          id={id}
          class="wd-input"
          type={(isNumber ? "number" : "text") as "text"}
          aria-invalid={field.invalid}
          value={text}
          onInput={(event) => setText(event.currentTarget.value)}
          onChange={({ currentTarget: input }) => report(input.value)}
        />
      )}
    </Field>
  );
}
