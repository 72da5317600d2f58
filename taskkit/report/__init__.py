"""What a person reads: leaderboards in several formats, and the HTML report."""
