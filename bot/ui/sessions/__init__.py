"""Sessions and XP: what the table is told, the checklist, the recap and the ledger."""
