"""Chapter 5: More classes: K − 1 functions."""
