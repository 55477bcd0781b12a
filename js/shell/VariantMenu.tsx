import { useRules } from "../kernel/hooks.ts";

/** No variant's name has a colon. */
const ONCE = "once:";

interface Props {
  variant: string;
  onSwitch(name: string): void;
  onOneRoll(name: string): void;
}

/** Switches the variant in play or, further down, lends another rule to the next roll. */
export function VariantMenu({ variant, onSwitch, onOneRoll }: Props) {
  const { variants } = useRules();
  return (
    <select
      class="wd-variant"
      aria-label="Variant"
      value={variant}
      onChange={({ currentTarget: menu }) => {
        if (!menu.value.startsWith(ONCE)) return onSwitch(menu.value);
        onOneRoll(menu.value.slice(ONCE.length));
        menu.value = variant;
      }}
    >
      {variants.map(([name, title]) => <option key={name} value={name}>{title}</option>)}
      <optgroup label="Just one roll under">
        {variants.filter(([name]) => name !== variant).map(([name, title]) => (
          <option key={name} value={ONCE + name}>{title}</option>
        ))}
      </optgroup>
    </select>
  );
}
