"""Evidence that the engine follows the rules: scenarios, cases and the ledger."""
