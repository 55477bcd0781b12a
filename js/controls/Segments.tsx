import { Button } from "./Button.tsx";

interface Props<Option> {
  label: string;
  options: readonly Option[];
  value: Option;
  onChange(option: NoInfer<Option>): void;
  word?(option: Option): string;
}

/** A row of buttons, one of which is pressed. */
export function Segments<Option extends string>(
  { label, options, value, onChange, word = String }: Props<Option>,
) {
  return (
    <div class="wd-views" role="group" aria-label={label}>
      {options.map((option) => (
        <Button
          key={option}
          pressed={option === value}
          onClick={() => onChange(option)}
        >
          {word(option)}
        </Button>
      ))}
    </div>
  );
}
