"""Reading a party from a spreadsheet or from stat blocks."""
