"""An attack's stages, as the page asks for them. A d20's 9 changes no total."""

from widget_page import draft


def aimed(target="Imp 1", defence="Dodge", character="Ana", check="Blaster", **aim):
    return draft(check, 6, character) | {"aim": {"target": target, "check": defence, **aim}}


def rolled(table, *names):
    return [tuple(row[name] for name in names) for row in table.history[5:]]


def forecast(page, **aim):
    return page.ask("forecast", draft=aimed(**aim), hidden=False)


def hit(page, **aim):
    """Have 12 beat a defence of 3, and return the hit."""
    page.ask("roll", draft=aimed(**aim), thrown=[3, 9, 6, 6, 9])
    return page.play["latest"]


def damage(page, thrown=(2, 9, 4, 9), resistance="Strength", seen=None):
    asked = {"hit": seen or page.play["latest"]["seen"], "check": "1D", "thrown": [*thrown]}
    return page.send("roll_damage", resistance={"target": None, "check": resistance}, **asked)
