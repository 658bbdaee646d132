"""A notebook read once into its tasks, and all that is built on that: copies, pages, help in its cells."""

__all__: list[str] = []
