"""Chapter 2: The credit example."""
