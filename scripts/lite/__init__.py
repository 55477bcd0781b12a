"""The parts of `scripts/site`. Only `build` and `wheels` need more than the standard library."""
