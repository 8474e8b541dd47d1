"""What no game owns: errors, verdicts, files, statistics and jobs."""
