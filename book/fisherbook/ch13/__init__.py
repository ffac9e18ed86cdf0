"""Chapter 13: Your own data."""
