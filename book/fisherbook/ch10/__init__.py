"""Chapter 10: Will it work on new cases?"""
