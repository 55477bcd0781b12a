"""The notebook widget: commands in, a small view out. Only this package imports anywidget."""

from .widget import WildDieWidget

__all__ = ["WildDieWidget"]
