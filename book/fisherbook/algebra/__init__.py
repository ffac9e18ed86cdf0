"""The appendix on linear algebra."""
