"""Judging the choices of a finished game, each on what its player knew then."""
