"""The Roll tab: its form, the roll in the tray with its choices, and the lists of rolls."""
