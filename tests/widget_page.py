"""Stands in for the browser: sends a widget the page's messages, and records what comes back."""

import json
from unittest.mock import Mock

from ipykernel.kernelbase import Kernel

from wilddie_widget import WildDieWidget


class Page:
    def __init__(self, widget=None):
        self.widget = widget or WildDieWidget(seed=7)
        self.received = []
        # ipywidgets 7 sends nothing through a comm that has no kernel.
        self.widget.comm.kernel = Mock(spec=Kernel)
        self.widget.comm.close = lambda **_: None
        # Through JSON, so that whatever a real comm could not carry fails here too.
        self.widget.comm.send = lambda data, **_: self.received.append(
            json.loads(json.dumps(data, allow_nan=False, ensure_ascii=False).encode())
        )

    def deliver(self, data, buffers=()):
        """Send a raw comm message, and return the custom messages that it brought."""
        start = len(self.received)
        self.widget._handle_msg({"content": {"data": data}, "buffers": list(buffers)})
        return [each["content"] for each in self.received[start:] if each["method"] == "custom"]

    def write(self, **traits):
        return self.deliver({"method": "update", "state": traits})

    def send(self, name, /, upload=None, **args):
        """Return the reply to one request. Unless told otherwise, it saw the table as it is."""
        if self.sight(name):
            self.widget._sync.pacer.catch_up()
        content = {"id": "test", "name": name, "args": self.sight(name) | args}
        buffers = [] if upload is None else [memoryview(upload)]
        return self.deliver({"method": "custom", "content": content}, buffers)[0]

    def sight(self, name):
        """Return what a command would say of the view that the page has."""
        play, variant = self.widget._play, {"variant": self.widget._rules["name"]}
        return {
            **dict.fromkeys(["roll", "roll_group", "set_option"], variant),
            **{each: {"session": play["session"]} for each in ("new_session", "closing_draw")},
            **{
                way: {"step": play[way] or {"name": "", "identity": ""}} for way in ("undo", "redo")
            },
        }.get(name, {})

    def seen(self, roll_id):
        return self.ask("show_roll", roll=roll_id)["seen"]

    def ask(self, name, /, **args):
        """Return the result of a request that must succeed."""
        reply = self.send(name, **args)
        assert "error" not in reply, reply["error"]
        return reply["result"]

    def refusal(self, name, /, **args):
        """Return the message and field of a request that must be refused."""
        return self.send(name, **args)["error"]

    @property
    def play(self):
        """The view as it stands once the page has caught up."""
        self.ask("catch_up")
        return self.widget._play


def draft(check="4D", difficulty=15, character="", **declarations):
    return {
        "check": check,
        "difficulty": difficulty,
        "character": character,
        "declarations": declarations,
    }
