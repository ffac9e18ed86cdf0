"""Chapter 11: Relatives."""
