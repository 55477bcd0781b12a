import type { Traits } from "../kernel/messages.ts";
import { arrowKeys } from "./focus.ts";

export type Tab = Traits["tab"];

interface Props {
  tabs: readonly Tab[];
  current: Tab;
  panelId: string;
  onPick(tab: Tab): void;
}

export function Tabs({ tabs, current, panelId, onPick }: Props) {
  return (
    <div class="wd-tabs" role="tablist" onKeyDown={arrowKeys((index) => onPick(tabs[index]!))}>
      {tabs.map((tab) => (
        <button
          key={tab}
          type="button"
          role="tab"
          id={`${panelId}-${tab}`}
          aria-selected={tab === current}
          aria-controls={panelId}
          tabIndex={tab === current ? 0 : -1}
          onClick={() => onPick(tab)}
        >
          {tab[0]!.toUpperCase() + tab.slice(1)}
        </button>
      ))}
    </div>
  );
}
