"""Right and wrong attempts at exercise 13.4: dummies for new cases."""

import numpy as np


def right_old_levels(old, new):
    return (new[:, np.newaxis] == np.unique(old)[1:]).astype(float)


def right_loop_lists(old, new):
    levels = sorted(set(old))[1:]
    return [[1 if label == level else 0 for level in levels] for label in new]


def right_identity_rows(old, new):
    levels = np.unique(old)
    return np.eye(len(levels), dtype=int)[np.searchsorted(levels, new), 1:]


def right_joined_levels(old, new):
    levels, index = np.unique(np.concatenate([old, new]), return_inverse=True)
    table = np.zeros((len(new), len(levels)))
    table[np.arange(len(new)), index[len(old) :]] = 1
    return np.delete(table, 0, axis=1)


def right_sorts_argument(old, new):
    new = new.copy()
    old.sort()
    return 1.0 * (new[:, None] == old[1:][old[1:] != old[:-1]])


def wrong_first_appearance(old, new):
    """Orders the levels by their first appearance."""
    return (new[:, None] == np.array(list(dict.fromkeys(old)))[1:]).astype(float)


def wrong_last_level_dropped(old, new):
    """Drops the last level in place of the first."""
    return (new[:, None] == np.unique(old)[:-1]).astype(float)


def wrong_all_levels(old, new):
    """Keeps a column for the first level."""
    return (new[:, None] == np.unique(old)).astype(float)


def wrong_codes_old_cases(old, new):
    """Codes the training cases in place of the new ones."""
    return (old[:, None] == np.unique(old)[1:]).astype(float)


def wrong_padded_columns(old, new):
    """Takes the levels from the new cases, and pads the table with columns of zeros."""
    table = (new[:, None] == np.unique(new)[1:]).astype(float)
    return np.pad(table, ((0, 0), (0, len(set(old)) - len(set(new)))))


def wrong_only_seen_levels(old, new):
    """Drops the columns of levels that no new case has."""
    table = (new[:, None] == np.unique(old)[1:]).astype(float)
    return table[:, table.any(axis=0)]


def wrong_reference_from_new(old, new):
    """Takes the first level among the new cases as the reference."""
    levels = np.unique(old)
    return (new[:, None] == levels[levels != min(new)]).astype(float)


def wrong_three_levels(old, new):
    """Makes no more than two columns."""
    return (new[:, None] == np.unique(old)[1:3]).astype(float)


def wrong_negative_index(old, new):
    """Gives the first level the index -1, which marks the last column."""
    levels = np.unique(old)
    return np.eye(len(levels) - 1)[np.searchsorted(levels, new) - 1]
