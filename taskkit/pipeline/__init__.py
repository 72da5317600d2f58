"""From members to a system: stacking, decoding, post-processing, saving and loading."""
