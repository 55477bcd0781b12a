"""A fight in the widget: its order, conditions and attacks."""
