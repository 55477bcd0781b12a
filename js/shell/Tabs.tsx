import type { Tab } from "../kernel/traits.ts";

interface Props {
  tabs: readonly Tab[];
  current: Tab;
  panelId: string;
  onPick(tab: Tab): void;
}

export function Tabs({ tabs, current, panelId, onPick }: Props) {
  function onKeyDown(event: KeyboardEvent) {
    const at = tabs.indexOf(current);
    const target = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 }[event.key];
    if (target === undefined) return;
    event.preventDefault();
    const index = (target + tabs.length) % tabs.length;
    onPick(tabs[index]!);
    ((event.currentTarget as HTMLElement).children[index] as HTMLElement).focus();
  }
  return (
    <div class="wd-tabs" role="tablist" onKeyDown={onKeyDown}>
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
