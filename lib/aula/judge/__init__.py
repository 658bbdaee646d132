"""Runs a program, compares, shrinks and diagnoses. Returns data and draws nothing."""

__all__: list[str] = []
