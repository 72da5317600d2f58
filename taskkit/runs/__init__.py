"""What was run: each run's answers, its record, and where a task's results are kept."""
