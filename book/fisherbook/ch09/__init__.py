"""Chapter 9: Is the separation real?"""
