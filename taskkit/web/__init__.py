"""The articles behind the links in tweets: fetched politely and safely, and kept as text."""
