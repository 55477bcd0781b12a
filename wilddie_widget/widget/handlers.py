"""Every command and query that the page may send."""

from . import campaign_commands, party_commands, roll_commands
from .protocol import handlers_in

HANDLERS = handlers_in(campaign_commands, party_commands, roll_commands)
