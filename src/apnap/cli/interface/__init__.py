"""Every command's options, help and examples.

It imports only click, so that `--help` appears at once. It therefore restates some defaults and
limits of the layers below, and tests/cli/test_conventions.py holds them equal.
"""
