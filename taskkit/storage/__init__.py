"""What lives on disk: atomic writes, sealed folders, the stage cache and settings."""
