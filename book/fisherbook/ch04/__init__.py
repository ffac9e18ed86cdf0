"""Chapter 4: Fisher's criterion."""
