"""From a class's files to each student's verdicts, a spreadsheet and pages."""

__all__: list[str] = []
