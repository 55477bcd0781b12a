"""Reading rolls from an exported history or from a log kept by hand."""
