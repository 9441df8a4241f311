"""Reviews of matches, ratings, and explanations of plays."""
