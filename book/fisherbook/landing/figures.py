"""The figure of the landing page."""

import numpy as np

from fisherlib import datasets
from fisherlib.figures import Explorer, angle_explorer


def penguin_explorer() -> Explorer:
    """Find the direction in which Adélie and Gentoo penguins differ most."""
    birds = datasets.penguins()
    keep = np.flatnonzero(birds.y != "Chinstrap")[::5]  # Every fifth bird makes a clear picture.
    columns = [birds.feature_names.index(name) for name in ("body_mass_g", "bill_depth_mm")]
    explorer = angle_explorer(birds.X[keep][:, columns], birds.y[keep], ["body mass", "bill depth"])
    explorer.name = "penguin_explorer"
    return explorer
