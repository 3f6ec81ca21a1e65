"""A report's financial statements in the panel: their periods, units, figures, proofs and standard variables."""
