"""May I do this now? The game's options give the answer, and the clause is found afterwards."""
