"""Any message from the page gives a result or a refusal that can be shown."""

import inspect
from random import Random
from types import NoneType
from typing import Literal, get_args, get_origin, get_type_hints

import pytest
from msgspec import Struct
from widget_page import Page, draft

from wilddie_widget import WildDieWidget
from wilddie_widget.variants.registry import BUILT_IN
from wilddie_widget.widget.messages import HANDLERS
from wilddie_widget.widget.seen import SeenRoll

TEXTS = ["", " ", "0", "3", "-1", "4D", "999D", "Ana", "=1+1", "李", "\0", "\ud800", "x" * 600]
NUMBERS = [0, 1, 1, 2, 3, 6, 6, 20, -1, 2001, 2**53, 10**30]
JUNK = [None, True, 1.5, [], [[None]], {}, {"a": {}}, *TEXTS, *NUMBERS]
# Values that get past the first check, so that the code behind it runs too.
LIKELY = {
    "difficulty": [None, None, 3, "Easy"],
    "character": ["", "Ana"],
    "declarations": [*[{}] * 5, {"double": True}, {"accent": "up"}, {"wild_dice": 2}],
    "name": ["Ana", "Bo", "automatic", "success_on", *BUILT_IN],
    "old": ["Ana", "Bo"],
    "kind": ["hero_points"],
    "choice": ["character_point", "use_luck", "first_up", "ordinary", "add"],
    "counts": [{"Ana": "3"}],
    "label": ["", "Leap"],
    "thrown": [None, None, [], [1], [6, 6, 6], [3, 4, 6, "QH"], [3, 4, 1, "deal"], [3, 4, 5, 20]],
}


class Messages:
    def __init__(self, seed, page):
        self.random = Random(seed)
        self.page = page

    def arguments(self, target):
        hints = get_type_hints(target)
        names = [name for name in inspect.signature(target).parameters if name in hints]
        wanted = names[1:] if inspect.isfunction(target) else names
        return {name: self.named(name, hints[name]) for name in wanted}

    def named(self, name, annotation):
        widget = self.page.widget
        rolls = [line["id"] for line in widget._play["recent"]]
        if annotation is SeenRoll:
            rolls = [self.page.seen(roll_id) for roll_id in rolls]
        now = {
            "check": [widget.check, widget.check, "Dodge"],
            "roll": rolls,
            **{key: [value] for name in HANDLERS for key, value in self.page.sight(name).items()},
        }
        likely = (LIKELY | now).get(name)
        if likely and self.random.random() < 0.85:
            return self.random.choice(likely)
        return self.of(annotation)

    def of(self, annotation):
        pick, origin, inner = self.random.choice, get_origin(annotation), get_args(annotation)
        few = range(self.random.randrange(3))
        if self.random.random() < 0.04:
            return pick(JUNK)
        if inspect.isclass(annotation) and issubclass(annotation, Struct):
            return self.arguments(annotation)
        if origin is list:
            return [self.of(inner[0]) for _ in few]
        if origin is dict:
            return {pick(TEXTS): self.of(inner[1]) for _ in few}
        if inner:
            return pick(inner) if origin is Literal else self.of(pick(inner))
        pools = {str: TEXTS, int: NUMBERS, bool: [True, False], NoneType: [None]}
        return pick(pools.get(annotation, JUNK))


def assert_showable(replies, cause):
    for reply in replies:
        assert not reply.get("error", {}).get("message", "").startswith("Unexpected"), cause


@pytest.mark.parametrize("variant", BUILT_IN)
def test_any_request_gets_a_result_or_a_refusal(variant, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page = Page(WildDieWidget(variant, seed=1))
    page.widget.table.add_character("Ana", {"Dodge": "3D"}, character_points=5, wyrd_points=5)
    page.widget.table.roll_many(3, page.widget.check)
    messages, worked = Messages(variant, page), set()
    names = [*HANDLERS, *["roll"] * 10, *["choose"] * 4] * 6
    for name in messages.random.sample(names, len(names)):
        request = {"id": "test", "name": name, "args": messages.arguments(HANDLERS[name].function)}
        upload = messages.random.choice([b"", b"PK\3\4", b"\xff\xfe", b"Name,Dodge\nCy,2D"])
        buffers = [upload] if request["args"].pop("upload", False) is not False else []
        revision = page.play["revision"]
        replies = page.deliver({"method": "custom", "content": request}, buffers)
        assert_showable(replies, request)
        assert replies[0]["id"] == "test"
        if "error" in replies[0]:
            assert page.widget._play["revision"] == revision, request
        else:
            worked.add(name)
    assert len(worked) > len(HANDLERS) / 3, "too few requests got past the checks"


def test_a_message_of_any_shape_is_refused(page):
    for junk in JUNK:
        for content in (junk, {"id": junk, "name": junk}, {"name": "roll", "args": junk}):
            (reply,) = page.deliver({"method": "custom", "content": content})
            assert reply["error"]["message"]
            assert_showable([reply], content)


def test_any_trait_value_is_taken_or_refused(page):
    for name in [*page.widget.keys, "unknown"]:
        for junk in JUNK:
            assert_showable(page.write(**{name: junk}), (name, junk))
    assert page.ask("roll", draft=draft()) == {}
