"""From a deck builder's English to a condition's code: by a grammar, or by a language model."""
