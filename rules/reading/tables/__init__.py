"""Characters in a table of cells: one to a row under a header, or one to a column."""
