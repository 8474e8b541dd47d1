"""The ledger's evidence: the cases that ship, the citations, and the text of the rules."""
