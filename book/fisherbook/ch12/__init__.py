"""Chapter 12: Fisher's paper and your software."""
