"""Translating Forge's card scripts into apnap's vocabulary.

The translator consumes every line, parameter, property, selector, amount and cost of a card and of
its tokens. Whatever is left makes the card unsupported, with that piece as the reason. `ignored`
lists the only exceptions.

Each family of Forge features is a module that registers its handlers in `registry`. They are sorted
by the kind of line or text that they read, and then by subject:

    effects/       SP$, AB$, DB$          keywords/     K:
    triggers/      T:Mode$                cost_parts/   Sac<1/Creature>
    statics/       S:Mode$                references/   properties, selectors and counts
    replacements/  R:Event$               respellings/  corrections to single scripts

A mechanic's own triggers and properties stand beside its effect or keyword.
"""
