"""What the routes for reviews, the library, positions and practice have in common."""
