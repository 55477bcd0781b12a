"""Every command and query that the page may send."""

from wilddie_widget.widget import odds

from . import campaign_commands, party_commands, roll_commands
from .history import queries as history_queries
from .protocol import handlers_in

HANDLERS = handlers_in(campaign_commands, odds, history_queries, party_commands, roll_commands)
