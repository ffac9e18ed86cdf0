"""What exists for one chapter of the book: its figures and its exercises.

Each ``chNN`` has a module ``figures``, which the chapter's hidden cells call, and a module
``exercises``, which :func:`fisherlib.exercises.check` finds through this package's entry point.
"""
