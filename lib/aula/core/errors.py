class InputError(ValueError):
    """Input that a problem refuses. Its text is one sentence in the problem's language."""

    def _render_traceback_(self) -> list[str]:
        """In a notebook, IPython shows this in place of a traceback."""
        return [str(self)]
