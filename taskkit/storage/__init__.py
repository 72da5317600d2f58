"""Files that are whole or absent: atomic writes, sealed folders and the stage cache."""
