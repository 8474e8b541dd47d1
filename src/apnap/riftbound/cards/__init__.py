"""Card files, behaviour packs, and the library that joins them."""
