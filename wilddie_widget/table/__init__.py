"""The game in progress: characters, the deck, undo, and the campaign file."""
