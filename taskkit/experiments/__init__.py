"""What is done with a task: submit, ablate, sweep, cross-validate, fetch and evaluate."""
