"""Characters from text: sheets, tables, stat blocks and exports. Text in, values out."""
