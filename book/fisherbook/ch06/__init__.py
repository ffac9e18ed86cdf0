"""Chapter 6: Standardization."""
