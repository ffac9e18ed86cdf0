"""Chapter 7: The teenager box."""
