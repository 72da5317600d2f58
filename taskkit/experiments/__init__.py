"""Tasks, and the runs that a competitor makes on them."""
