"""Chapter 8: From score to decision."""
