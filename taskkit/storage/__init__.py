"""What lives on disk: text files, atomic writes, sealed folders, the stage cache and settings."""
