"""Translating Forge's card scripts into apnap's vocabulary.

The translator consumes every line, parameter, property, selector, amount and cost of a card and of
its tokens. Whatever is left makes the card unsupported, with that piece as the reason. `ignored`
lists the only exceptions.

Each family of Forge features is a module that registers its handlers in `registry`.
"""
