"""The user's own corrections: their file, the places that they name, and what they do to a document."""

from tablesift.core.corrections import Correction, Corrections, Fit, Result
from tablesift.corrections.applying import corrections_for, select_corrected
from tablesift.corrections.file import add_correction, load_corrections, remove_correction, save_corrections
from tablesift.corrections.making import correct_cell, correct_unit, correct_variable, pick_table, reject_table

__all__ = [
    "Correction",
    "Corrections",
    "Fit",
    "Result",
    "add_correction",
    "correct_cell",
    "correct_unit",
    "correct_variable",
    "corrections_for",
    "load_corrections",
    "pick_table",
    "reject_table",
    "remove_correction",
    "save_corrections",
    "select_corrected",
]
