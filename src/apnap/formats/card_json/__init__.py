"""Card JSON: the engine's vocabulary as data.

Nothing here knows any one word. `vocabulary` finds them in the engine's source, and the reader, the
writer, the schema and the reference page all follow from what it finds.
"""
