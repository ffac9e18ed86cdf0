"""The docstrings' examples run as tests, after the two imports that the reference shows."""

import numpy as np
import pytest

import fisherlib as fl


@pytest.fixture(autouse=True, scope="session")
def usual_imports(doctest_namespace):
    doctest_namespace.update(np=np, fl=fl)
