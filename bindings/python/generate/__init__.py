"""Writes the repetitive part of the Python package from throng.h."""
