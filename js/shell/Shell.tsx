import type { FunctionComponent } from "preact";
import { useState } from "preact/hooks";
import { SurpriseContext } from "../controls/Button.tsx";
import { FormsContext, useFormsState } from "../controls/forms.ts";
import { useUniqueId } from "../controls/ids.ts";
import { HistoryTab } from "../history/HistoryTab.tsx";
import { useCommands } from "../kernel/commands.ts";
import { useConnection, usePlayPart, useRules, useTrait } from "../kernel/hooks.ts";
import { OddsTab } from "../odds/OddsTab.tsx";
import { OddsContext, useOddsState } from "../odds/state.ts";
import { PartyTab } from "../party/PartyTab.tsx";
import { RollerContext, useRollerState } from "../roll/roller.ts";
import { RollTab } from "../roll/RollTab.tsx";
import { RulesTab } from "../rules/RulesTab.tsx";
import { ScreenContext, useScreenState } from "../screen/window.tsx";
import { useAttention, useSurprise } from "./attention.ts";
import { Campaign } from "./Campaign.tsx";
import { keepKeysFromHost, useFocusRescue } from "./focus.ts";
import { Notices } from "./Notices.tsx";
import { type Tab, Tabs } from "./Tabs.tsx";
import { VariantMenu } from "./VariantMenu.tsx";

const PANELS: Record<Tab, FunctionComponent> = {
  roll: RollTab,
  odds: OddsTab,
  history: HistoryTab,
  party: PartyTab,
  rules: RulesTab,
};

const TABS = Object.keys(PANELS) as Tab[];

/** The variant in the menu: one that was just picked, until Python has answered. */
function useVariant() {
  const { name } = useRules();
  const { run } = useCommands();
  const [picked, setPicked] = useState<{ name: string }>();
  async function pick(name: string) {
    const mine = { name };
    setPicked(mine);
    await run("set_variant", mine);
    setPicked((present) => present === mine ? undefined : present);
  }
  return [picked?.name ?? name, pick] as const;
}

export function Shell() {
  const play = usePlayPart(({ read_only, stand_in, warning }) => ({
    read_only,
    stand_in,
    warning,
  }));
  const connection = useConnection();
  const [health, setHealth] = useState(connection.health);
  connection.onHealth = setHealth;
  const [variant, pickVariant] = useVariant();
  const [picked, setTab] = useTrait("tab");
  const rolling = useRollerState(variant);
  const isSurprised = useSurprise();
  const panelId = useUniqueId();
  const root = useFocusRescue();
  const screen = useScreenState(root);

  const tabs: readonly Tab[] = play.read_only ? ["history"] : TABS;
  const tab = tabs.includes(picked) ? picked : tabs[0]!;
  const Panel = PANELS[tab];
  // These tabs are about the variant in play, whatever the next roll is under or against.
  const roller = tab === "odds" || tab === "party" ? { ...rolling, ...rolling.inPlay } : rolling;

  return (
    <div
      ref={root}
      class={`wilddie wd-${health}${isSurprised ? " wd-surprised" : ""}`}
      tabIndex={-1}
      onKeyDown={keepKeysFromHost}
      {...useAttention()}
    >
      <style>{`.${play.stand_in}{display:none}`}</style>
      <div class="wd-header">
        {play.read_only ? <b>Read-only log</b> : (
          <VariantMenu
            variant={variant}
            onSwitch={pickVariant}
            onOneRoll={(name) => {
              setTab("roll");
              rolling.detour.pick(name);
            }}
          />
        )}
        <Tabs tabs={tabs} current={tab} panelId={panelId} onPick={setTab} />
      </div>
      <FormsContext.Provider value={useFormsState()}>
        <SurpriseContext.Provider value={isSurprised}>
          <div class="wd-notices wd-stack">
            {!play.read_only && <Campaign />}
            <Notices health={health} warning={play.warning} />
          </div>
          <div id={panelId} role="tabpanel" aria-labelledby={`${panelId}-${tab}`} tabIndex={-1}>
            <RollerContext.Provider value={roller}>
              <OddsContext.Provider value={useOddsState(roller.draft, tab === "odds")}>
                <ScreenContext.Provider value={screen}>
                  <Panel />
                </ScreenContext.Provider>
              </OddsContext.Provider>
            </RollerContext.Provider>
          </div>
        </SurpriseContext.Provider>
      </FormsContext.Provider>
    </div>
  );
}
