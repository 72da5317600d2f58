"""What a task is: its files, its splits, its settings and the systems that it names."""
