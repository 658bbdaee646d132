"""The teacher's tools: copies of the lessons, worksheets and marking."""

__all__: list[str] = []
