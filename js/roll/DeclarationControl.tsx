import { SettingControl } from "../controls/SettingControl.tsx";
import type { SettingView } from "../kernel/messages.ts";
import { useRoller } from "./roller.ts";

/** The control for one declaration of the next roll. */
export function DeclarationControl({ setting }: { setting: SettingView }) {
  const { draft, commands, declare } = useRoller();
  return (
    <SettingControl
      setting={setting}
      value={draft.declarations[setting.name] ?? setting.value}
      invalid={commands.problem?.field === setting.name}
      onChange={(value) => declare(setting.name, value)}
    />
  );
}
