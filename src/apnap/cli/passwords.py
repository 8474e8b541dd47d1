"""An error repeats the argument at fault, which may be a misplaced database URL."""

import re
from collections.abc import Iterable
from os.path import commonprefix

# Each finds what leads up to a password, and the password.
_PATTERNS = (
    re.compile(r"(?s):/*(/[^:/@]*:)(.+)@"),
    re.compile(r"(?is)(password\s*=\s*)([^&]+)"),
)


def without_passwords(message: str, arguments: Iterable[str]) -> str:
    """With `***` for the passwords in `arguments`, even where the message cuts or escapes one."""
    for argument in arguments:
        for pattern in _PATTERNS:
            if found := pattern.search(argument):
                lead, password = found.groups()
                first, *others = message.split(lead)
                message = lead.join([first, *(_hidden(text, password) for text in others)])
    return message


def _hidden(text: str, password: str) -> str:
    if text.startswith(password):
        return "***" + text.removeprefix(password)
    shown = len(commonprefix([text, password]))  # noqa: RUF071 (these are no paths)
    return re.sub(r"^[^\s@]*", "***", text[shown:], count=1) if shown else text
