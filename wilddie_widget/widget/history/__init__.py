"""The History tab: pages of past rolls, and summaries of those that a filter lets through."""
