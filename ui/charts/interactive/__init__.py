"""Plots that zoom and can be read by pointer or keyboard, on pyqtgraph."""
