"""The errors that only a service has. Each is invalid input, with an HTTP status of its own."""

from http import HTTPStatus

from apnap.core.errors import Error, Illegal, InvalidInput, Unsupported


class Refusal(InvalidInput):
    status = HTTPStatus.FORBIDDEN


class NoToken(Refusal):
    status = HTTPStatus.UNAUTHORIZED


class NotFound(Refusal):
    status = HTTPStatus.NOT_FOUND


class Outdated(Refusal):
    """It was changed by someone else, or in another tab."""

    status = HTTPStatus.CONFLICT


class TooLarge(Refusal):
    status = HTTPStatus(413)


class Busy(Refusal):
    status = HTTPStatus.TOO_MANY_REQUESTS


def status_of(error: Error) -> int:
    if isinstance(error, Refusal):
        return error.status
    if isinstance(error, Illegal):
        return HTTPStatus.CONFLICT
    return HTTPStatus(422) if isinstance(error, Unsupported) else HTTPStatus.BAD_REQUEST
