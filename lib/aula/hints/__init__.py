"""Says why a program fails. It may find nothing, or break, and the judge's verdict stands."""

import logging

__all__: list[str] = []

# A hint that breaks is logged for whoever listens, as the tests do. A student sees no traceback.
logging.getLogger("aula.hints").addHandler(logging.NullHandler())
