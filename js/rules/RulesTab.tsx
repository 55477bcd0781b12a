import { Refusal } from "../controls/Refusal.tsx";
import { SettingControl } from "../controls/SettingControl.tsx";
import { useCommands } from "../kernel/commands.ts";
import { useRules } from "../kernel/hooks.ts";

export function RulesTab() {
  const rules = useRules();
  const commands = useCommands();
  const { run, problem } = commands;
  return (
    <div class="wd-stack wd-rules">
      <ul class="wd-stack" aria-label={rules.title}>
        {rules.summary.map(({ mark, text }) => (
          <li key={text}>
            <span class={`wd-badge wd-mark-${mark.split(" ")[0]!.toLowerCase()}`}>{mark}</span>{" "}
            <span>{text}</span>
          </li>
        ))}
      </ul>
      <p class="wd-muted">
        {rules.summary.length
          ? "Base is the published game. Ruling is our reading, where the rule is silent."
          : "This rule has no summary. Give its class one, and it shows here."}
      </p>
      {rules.options.length > 0 && (
        <div class="wd-box wd-options" role="group" aria-label="Options">
          <b>Options</b>
          {rules.options.map((option) => (
            <SettingControl
              key={rules.name + option.name}
              setting={option}
              value={option.value}
              invalid={problem?.field === option.name}
              onChange={(value) =>
                run("set_option", { variant: rules.name, name: option.name, value })}
            />
          ))}
          <Refusal commands={commands} />
        </div>
      )}
      {rules.ladder.length > 0 && (
        <p class="wd-muted">
          <b>Difficulties:</b> {rules.ladder.map((rung) => rung.join("\u00a0")).join(" · ")}
        </p>
      )}
    </div>
  );
}
