"""The History tab's requests at 100,000 rolls, beside the same at 100.

Run it as `python benchmarks/history_tab.py`. Times are Python's CPU time, without a browser.
"""

from functools import partial
from time import process_time

from timing import best_of, duration, report

from wilddie_widget import Table, WildDieWidget
from wilddie_widget.widget.messages import HANDLERS
from wilddie_widget.widget.protocol import answer

FEW, MANY = 100, 100_000
PLAY = {"d20_wild": ("4D", 12), "hero_points": ("4D", 15)}
PARTY = ("Mira", "Oswin")
PAGES = {
    "newest page": {"wanted": {}},
    "oldest page": {"wanted": {}, "before": 14},
    "page of a character": {"wanted": {"character": "Mira"}},
    "page of the first session": {"wanted": {"session": 1}},
    "page of an outcome": {"wanted": {"outcome": "failure"}},
    "page of a search": {"wanted": {"text": "ambush"}},
    "page of a variant last played halfway": {"wanted": {"variant": "d20_wild"}},
    "page of an outcome that never came": {"wanted": {"outcome": "botch"}},
    "page of a search that finds nothing": {"wanted": {"text": "dragon"}},
}


def campaign(rolls):
    table = Table(seed=1)
    for variant, call in PLAY.items():
        table.variant = variant
        for name in PARTY:
            table.add_character(name)
            table.roll_many(rolls // 4, *call, character=name, label="Ambush")
        table.new_session()
    return table


def request(widget, name, **arguments):
    reply = answer(HANDLERS, widget._context, {"name": name, "args": arguments}, [])
    return reply.result


def compare(work, widgets, name, arguments, before=None):
    jobs = [partial(request, widget, name, **arguments) for widget in widgets]
    few, many = best_of(*jobs, before=before, clock=process_time)
    report(work, many, f"at {FEW}", few)


def main():
    tables = [campaign(FEW), campaign(MANY)]
    live = [WildDieWidget(table) for table in tables]
    logs = [WildDieWidget(table.history) for table in tables]
    for source, widgets in {"table": live, "log": logs}.items():
        for work, arguments in PAGES.items():
            compare(f"{source}, {work}", widgets, "history_page", arguments)

    def roll():
        for table in tables:
            table.roll("4D", 15)

    nothing = PAGES["page of a search that finds nothing"]
    compare("that search after a roll", live, "history_page", nothing, roll)
    compare("count and menus after a roll", live, "history_overview", {"wanted": {}}, roll)
    compare(
        "summary unasked, which a long history declines",
        live,
        "history_summary",
        {"wanted": {}},
        roll,
    )
    asked = partial(request, live[1], "history_summary", wanted={}, asked=True)
    (seconds,) = best_of(asked, repeats=2, before=roll, clock=process_time)
    print(f"summary of {MANY:,} rolls, on request: {duration(seconds)}")


if __name__ == "__main__":
    main()
