"""The game in progress: rolls, choices, characters and their points. It holds no SQL."""
