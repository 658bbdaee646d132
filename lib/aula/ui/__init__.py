"""Figures and widgets that every lesson shares."""

import logging

__all__: list[str] = []

# On a slow computer matplotlib announces its first font search, in English, in the first cell.
logging.getLogger("matplotlib.font_manager").setLevel(logging.ERROR)
