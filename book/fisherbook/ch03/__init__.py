"""Chapter 3: The ratio λ."""
