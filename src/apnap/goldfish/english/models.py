"""Asking a language model: through Anthropic's Messages API, or any OpenAI-compatible one."""

import json
import os
import time
from dataclasses import dataclass
from typing import Any

from apnap.api.origins import one_of
from apnap.core.errors import InvalidInput
from apnap.core.spelling import quoted
from apnap.core.web import WebError, user_agent

Message = dict[str, str]

MAX_ANSWER_BYTES = 1 << 20

_ADDRESSES = {"anthropic": "https://api.anthropic.com", "openai": "https://api.openai.com/v1"}
_MOST_TOKENS = 4096


@dataclass(frozen=True)
class Model:
    """`provider` is `anthropic` or `openai`, and `name` is the model's, as the provider has it.

    Without a `url`, it is in ANTHROPIC_BASE_URL or OPENAI_BASE_URL, or is the provider's own. The
    key is in ANTHROPIC_API_KEY or OPENAI_API_KEY, and is never kept. An answer may take `seconds`.
    """

    provider: str
    name: str
    url: str | None = None
    seconds: float = 60.0

    def __post_init__(self) -> None:
        one_of(self.provider, "the provider", tuple(_ADDRESSES))
        if not self.name.strip():
            raise InvalidInput(f"the model has no name: write {self.provider}:NAME")
        if not 0 < self.seconds <= 3600:
            raise InvalidInput(f"a model's time must be within an hour, not {self.seconds:g} s")

    @classmethod
    def named(cls, text: str, url: str | None = None, seconds: float = 60.0) -> "Model":
        """From `PROVIDER:NAME`, such as `openai:qwen3:8b`."""
        provider, _, name = text.partition(":")
        return cls(provider.strip().lower(), name.strip(), url, seconds)

    def __str__(self) -> str:
        return f"{self.provider}:{self.name}"

    def answer(self, instructions: str, messages: list[Message]) -> str:
        """Raises WebError, which never shows the key."""
        prefix = self.provider.upper()
        key = os.environ.get(f"{prefix}_API_KEY", "").strip()
        chosen = self.url or os.environ.get(f"{prefix}_BASE_URL")
        if not key and not chosen:
            raise InvalidInput(f"{self}: needs a key in {prefix}_API_KEY, or a server's address")
        if not (key.isascii() and key.isprintable()):
            raise InvalidInput(f"{self}: {prefix}_API_KEY holds characters that no key has")
        base = (chosen or _ADDRESSES[self.provider]).rstrip("/")
        ask = self._ask_anthropic if self.provider == "anthropic" else self._ask_openai
        try:
            said = ask(base, key, instructions, messages)
        except WebError as error:
            raise WebError(f"{self}: {_hidden(str(error), key)}", error.status) from None
        except (ValueError, LookupError, TypeError, RecursionError):
            raise WebError(f"{self}: the answer is not that of {self.provider}'s API") from None
        return _hidden(said, key)

    def _ask_anthropic(self, base: str, key: str, system: str, messages: list[Message]) -> str:
        headers = {"anthropic-version": "2023-06-01"} | ({"x-api-key": key} if key else {})
        body = {"model": self.name, "max_tokens": _MOST_TOKENS, "system": system}
        url = f"{base.removesuffix('/v1')}/v1/messages"
        blocks = _post(url, headers, body | {"messages": messages}, self.seconds)["content"]
        return "".join(block["text"] for block in blocks if block["type"] == "text")

    def _ask_openai(self, base: str, key: str, system: str, messages: list[Message]) -> str:
        headers = {"Authorization": f"Bearer {key}"} if key else {}
        body = {"model": self.name, "messages": [{"role": "system", "content": system}, *messages]}
        answer = _post(f"{base}/chat/completions", headers, body, self.seconds)
        return "".join([answer["choices"][0]["message"]["content"] or ""])


def _hidden(text: str, key: str) -> str:
    """Local servers are given keys such as `x`, which are no secret and are in every sentence."""
    return text.replace(key, "[the key]") if len(key) >= 8 else text


def _post(url: str, headers: dict[str, str], body: dict[str, Any], seconds: float) -> Any:
    """No redirect is followed, since it would take the key along."""
    import httpx

    sent = headers | {"User-Agent": user_agent(), "Accept-Encoding": "identity"}
    too_slow = WebError(f"there was no answer within {seconds:g} seconds")
    deadline, data = time.monotonic() + seconds, bytearray()
    try:
        with httpx.stream("POST", url, headers=sent, json=body, timeout=seconds) as answer:
            for chunk in answer.iter_raw():
                data += chunk
                if len(data) > MAX_ANSWER_BYTES:
                    raise WebError(f"the answer is larger than {MAX_ANSWER_BYTES:,} bytes")
                if time.monotonic() > deadline:
                    raise too_slow
    except httpx.TimeoutException:
        raise too_slow from None
    except (httpx.InvalidURL, httpx.UnsupportedProtocol, UnicodeError):
        raise WebError("the server's address must be an http or https one") from None
    except httpx.HTTPError as error:
        raise WebError(f"the server cannot be reached, or broke off: {error}") from None
    if not answer.is_success:
        status = f"{answer.status_code} {httpx.codes.get_reason_phrase(answer.status_code)}"
        raise WebError(
            f"the server answered {status}{_complaint(data, headers)}", answer.status_code
        )
    return json.loads(data)


def _complaint(data: bytearray, headers: dict[str, str]) -> str:
    try:
        error = json.loads(data)["error"]
        said = str(error["message"] if isinstance(error, dict) else error)
    except (ValueError, LookupError, TypeError, RecursionError):
        return ""
    # A server may repeat the key, and shortening the message first would leave a part of it.
    key = headers.get("x-api-key") or headers.get("Authorization", "").removeprefix("Bearer ")
    return f": {quoted(_hidden(said, key))}"
