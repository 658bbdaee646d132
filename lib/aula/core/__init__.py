"""What every part shares: the input reader, messages, cases and what a problem is."""

__all__: list[str] = []
