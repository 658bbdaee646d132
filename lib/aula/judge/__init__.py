"""Runs a program, and gives its verdict and score. Returns data and draws nothing."""

__all__: list[str] = []
