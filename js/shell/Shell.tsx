import type { FunctionComponent } from "preact";
import { useState } from "preact/hooks";
import { ProblemNote } from "../controls/fields.tsx";
import { useUniqueId } from "../controls/ids.ts";
import { HistoryTab } from "../history/HistoryTab.tsx";
import type { Health } from "../kernel/connection.ts";
import {
  useCommands,
  useConnection,
  usePlayPart,
  useRules,
  useStep,
  useTrait,
} from "../kernel/hooks.ts";
import type { Problem } from "../kernel/messages.ts";
import { OddsTab } from "../odds/OddsTab.tsx";
import { OddsContext, useOddsState } from "../odds/state.ts";
import { PartyTab } from "../party/PartyTab.tsx";
import { RollerContext, useRollerState } from "../roll/roller.ts";
import { RollTab } from "../roll/RollTab.tsx";
import { RulesTab } from "../rules/RulesTab.tsx";
import { Campaign, SaveAs } from "./Campaign.tsx";
import { keepKeysFromHost, useFocusRescue } from "./focus.ts";
import { type Tab, Tabs } from "./Tabs.tsx";

const PANELS: Record<Tab, FunctionComponent> = {
  roll: RollTab,
  odds: OddsTab,
  history: HistoryTab,
  party: PartyTab,
  rules: RulesTab,
};

const TABS = Object.keys(PANELS) as Tab[];

const HEALTH_NOTES: Record<Health, string> = {
  ready: "",
  waiting:
    "Waiting for the kernel. Your clicks count when it is free. If it is idle, run the cell again.",
  disconnected: "Disconnected: run the cell again.",
};

/** What the connection has to say, outside any request. */
function useNotices() {
  const connection = useConnection();
  const [health, setHealth] = useState(connection.health);
  const [problem, setProblem] = useState<Problem>();
  connection.onHealth = setHealth;
  connection.onProblem = setProblem;
  useStep(() => setProblem(undefined));
  return { health, problem };
}

export function Shell() {
  const play = usePlayPart(({ read_only, stand_in, warning }) => ({
    read_only,
    stand_in,
    warning,
  }));
  const rules = useRules();
  const [picked, setTab] = useTrait("tab");
  const { run, problem, clear } = useCommands();
  const notices = useNotices();
  const [saving, setSaving] = useState(false);
  const roller = useRollerState();
  const panelId = useUniqueId();
  useStep(clear);

  const tabs: readonly Tab[] = play.read_only ? ["history"] : TABS;
  const tab = tabs.includes(picked) ? picked : tabs[0]!;
  const Panel = PANELS[tab];

  return (
    <div
      ref={useFocusRescue()}
      class={`wilddie wd-${notices.health}`}
      tabIndex={-1}
      onKeyDown={keepKeysFromHost}
    >
      <style>{`.${play.stand_in}{display:none}`}</style>
      <div class="wd-header">
        {play.read_only ? <b>Read-only log</b> : (
          <select
            class="wd-variant"
            aria-label="Variant"
            value={rules.name}
            onChange={(event) => run("set_variant", { name: event.currentTarget.value })}
          >
            {rules.variants.map(([name, title]) => <option key={name} value={name}>{title}
            </option>)}
          </select>
        )}
        <Tabs tabs={tabs} current={tab} panelId={panelId} onPick={setTab} />
        {!play.read_only && <Campaign run={run} saving={saving} onSaving={setSaving} />}
      </div>
      <div class="wd-notices wd-stack">
        <ProblemNote problem={{ message: HEALTH_NOTES[notices.health], field: "" }} />
        <ProblemNote problem={{ message: play.warning, field: "" }} />
        <ProblemNote problem={problem ?? notices.problem} />
        {saving && <SaveAs onClose={() => setSaving(false)} />}
      </div>
      <div id={panelId} role="tabpanel" aria-labelledby={`${panelId}-${tab}`} tabIndex={-1}>
        <RollerContext.Provider value={roller}>
          <OddsContext.Provider value={useOddsState(roller.draft)}>
            <Panel />
          </OddsContext.Provider>
        </RollerContext.Provider>
      </div>
    </div>
  );
}
