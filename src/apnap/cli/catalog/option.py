"""`--catalog`, for every command that reads the database. It passes `catalog`, a string or None."""

import click

catalog_option = click.option(
    "--catalog",
    metavar="URL_OR_PATH",
    envvar="APNAP_CATALOG",
    help="An SQLite file or a postgresql:// URL. [default: APNAP_CATALOG, else a file in your data"
    " folder]",
)
