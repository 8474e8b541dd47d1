"""The card vocabulary, one family of words a file."""
