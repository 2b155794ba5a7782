"""One request to an OpenAI-compatible server, within a limit of time and of size.

Nothing that the server or the library says goes into an exception, since it may quote the key.
"""

from __future__ import annotations

import asyncio
import json
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from enum import Enum, auto
from typing import Any, NamedTuple

import httpx2

from anaphora.language_model.endpoint import Endpoint, Usage
from anaphora.language_model.prompts import Prompt

MOST_REPLY_BYTES = 2**20
POLL_SECONDS = 0.5
_LOOPBACK = ("localhost", "127.0.0.1", "::1")
# Servers differ in the options that they accept. One that is refused is renamed, or left out.
_STAND_INS = {"max_tokens": "max_completion_tokens", "temperature": None, "response_format": None}


@contextmanager
def _without_openai_settings() -> Iterator[None]:
    """The library reads keys, headers and a log level from variables meant for other programs."""
    hidden = {name: os.environ.pop(name) for name in list(os.environ) if name.startswith("OPENAI_")}
    try:
        yield
    finally:
        os.environ.update(hidden)


with _without_openai_settings():
    import openai


class Completion(NamedTuple):
    # Empty if the model declined to answer.
    text: str
    # None if the server did not say.
    usage: Usage | None


class Trouble(Enum):
    UNREACHABLE = auto()
    BUSY = auto()
    # It timed out, broke off, or sent something that is not a completion.
    BROKEN = auto()
    # It would not take one of the options, and the next request does without.
    OPTION = auto()
    # It would not take this prompt, as when it is too long or a filter objects to it.
    PROMPT = auto()
    # It would take no prompt: the key, the address or the model's name is wrong.
    SETTINGS = auto()


class RequestFailed(Exception):
    def __init__(self, trouble: Trouble, status: int | None = None, retry_after: float = 0) -> None:
        super().__init__(trouble.name, status)
        self.trouble, self.status, self.retry_after = trouble, status, retry_after

    @property
    def may_be_charged(self) -> bool:
        return self.trouble is Trouble.BROKEN


class Client:
    """Close it after use."""

    def __init__(self, endpoint: Endpoint) -> None:
        self.endpoint = endpoint
        self._refused_options: set[str] = set()
        self._runner = asyncio.Runner()
        transport = httpx2.AsyncClient(
            # A redirect would take the texts to an address that nobody agreed to.
            follow_redirects=False,
            trust_env=endpoint.host not in _LOOPBACK,
            event_hooks={"response": [_limit_size]},
        )
        with _without_openai_settings():
            self._library = openai.AsyncOpenAI(
                base_url=endpoint.url,
                # The library insists on one. A server that needs none ignores it.
                api_key=endpoint.key or "none",
                http_client=transport,
                timeout=httpx2.Timeout(None, connect=endpoint.timeout_seconds / 2),
                # Each attempt may cost money, so the caller counts and makes them.
                max_retries=0,
            )

    def close(self) -> None:
        self._runner.run(self._library.close())
        self._runner.close()

    def complete(self, prompt: Prompt, meanwhile: Callable[[], object] = bool) -> Completion:
        """Raises `RequestFailed`. `meanwhile` is called as it waits, and may raise to give up."""
        loop = self._runner.get_loop()
        request = loop.create_task(self._request(prompt))
        try:
            while not loop.run_until_complete(asyncio.wait([request], timeout=POLL_SECONDS))[0]:
                meanwhile()
        finally:
            if request.cancel():
                loop.run_until_complete(asyncio.wait([request]))
        if isinstance(outcome := request.result(), RequestFailed):
            raise outcome
        return outcome

    async def _request(self, prompt: Prompt) -> Completion | RequestFailed:
        """A failure is returned, so that the library's exception is not chained to ours."""
        try:
            async with asyncio.timeout(self.endpoint.timeout_seconds):
                response = await self._library.chat.completions.with_raw_response.create(
                    model=self.endpoint.model,
                    messages=prompt.messages,  # type: ignore[arg-type]
                    extra_body=self._options(prompt),
                )
            return _completion(response.content)
        except openai.APIStatusError as error:
            return self._refusal(error.response)
        except openai.APIConnectionError as error:
            never_sent = isinstance(error.__cause__, httpx2.ConnectError | httpx2.ConnectTimeout)
            return RequestFailed(Trouble.UNREACHABLE if never_sent else Trouble.BROKEN)
        except (TimeoutError, ValueError, LookupError, TypeError, RecursionError):
            return RequestFailed(Trouble.BROKEN)

    def _options(self, prompt: Prompt) -> dict[str, Any]:
        schema = {"name": "labels", "strict": True, "schema": prompt.schema}
        options = {
            "max_tokens": prompt.most_usage(self.endpoint.thinking_tokens).written,
            "temperature": 0,
            "response_format": {"type": "json_schema", "json_schema": schema},
        }
        names = {n: _STAND_INS[n] if n in self._refused_options else n for n in options}
        return {sent: options[name] for name, sent in names.items() if sent}

    def _refusal(self, response: httpx2.Response) -> RequestFailed:
        status = response.status_code
        if status in (400, 413, 422):
            # The limit on a reply's length is renamed only if the server asks for the other name.
            for name, stand_in in _STAND_INS.items():
                if name not in self._refused_options and (stand_in or name) in response.text:
                    self._refused_options.add(name)
                    return RequestFailed(Trouble.OPTION, status)
            return RequestFailed(Trouble.PROMPT, status)
        if status in (408, 409, 429, 503):
            wait = response.headers.get("Retry-After", "")
            return RequestFailed(Trouble.BUSY, status, float(wait) if wait.isdecimal() else 0)
        return RequestFailed(Trouble.BROKEN if status >= 500 else Trouble.SETTINGS, status)


def _completion(body: bytes) -> Completion:
    reply = json.loads(body)
    text = dict(reply["choices"][0]["message"]).get("content")
    usage = None
    with suppress(KeyError, TypeError):
        read, written = reply["usage"]["prompt_tokens"], reply["usage"]["completion_tokens"]
        # Some servers count a model's reasoning only in the total.
        written = max(written, (reply["usage"].get("total_tokens") or 0) - read)
        if type(read) is type(written) is int and 0 < read < 10**8 and 0 <= written < 10**8:
            usage = Usage(read, written)
    return Completion(text if isinstance(text, str) else "", usage)


class _Limited(httpx2.AsyncByteStream):
    def __init__(self, stream: Any) -> None:
        self._stream = stream

    async def __aiter__(self) -> Any:
        size = 0
        async for chunk in self._stream:
            if (size := size + len(chunk)) > MOST_REPLY_BYTES:
                raise httpx2.ReadError("The reply is too long.")
            yield chunk

    async def aclose(self) -> None:
        await self._stream.aclose()


async def _limit_size(response: httpx2.Response) -> None:
    response.stream = _Limited(response.stream)
