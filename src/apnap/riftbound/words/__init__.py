"""The vocabulary of packs. A word is a function, whose annotations are its grammar."""
