"""`python -m apnap` is the `apnap` command."""

from apnap.cli.main import main

if __name__ == "__main__":
    main()
