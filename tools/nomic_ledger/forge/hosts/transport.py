"""HTTP to a forge: one request at a time, paged, and retried as GitHub's documentation asks."""

import time
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from datetime import datetime
from email.utils import parsedate_to_datetime
from functools import cache
from itertools import count
from typing import Any, TypeAlias

import httpx

from nomic_ledger.forge.hosts.port import ForgeError, Unanswered
from nomic_ledger.game.state.times import stamp

Json: TypeAlias = Any  # as a forge sent it; only this package reads it

TOKEN_VARIABLE = "NOMIC_TOKEN"
ATTEMPTS = 5
LONGEST_WAIT = 300  # past this, the next run is the better retry
LATER = "Nothing is lost: the next run catches up."
_certificates = cache(httpx.create_ssl_context)  # slow to read, and `nomic host` connects again and again


def pause(seconds: float) -> None:
    time.sleep(seconds)


class Transport:
    def __init__(self, address: str, headers: Mapping[str, str], write_gap: float = 0) -> None:
        self._client = httpx.Client(
            base_url=address, headers=headers, timeout=30, follow_redirects=True, verify=_certificates()
        )
        self._write_gap = write_gap
        self._has_written = False
        # What the latest answers said beside their content.
        self.last_date = ""
        self.remaining: int | None = None  # requests left in this hour
        self.sunset = ""  # when this version of the API ends

    def close(self) -> None:
        self._client.close()

    def send(
        self,
        method: str,
        path: str,
        *,
        json: Json = None,
        params: Mapping[str, str | int] | None = None,
        allow: Collection[int] = (),
        repeatable: bool = True,
        is_write: bool = True,
    ) -> httpx.Response:
        """Returns a success, or a failure whose status the caller allows. Otherwise retries, or raises."""
        if method != "GET" and is_write:
            if self._has_written:
                pause(self._write_gap)
            self._has_written = True
        for attempt in range(ATTEMPTS):
            wait: float | None = None
            try:
                response = self._client.request(method, path, json=json, params=params)
            except httpx.RequestError as error:
                trouble = f"no answer ({type(error).__name__})"
            else:
                self._note_headers(response)
                status, wait = response.status_code, _wait_asked(response, attempt)
                trouble = f"{status} {message_of(response)}"
                if wait is None and (response.is_success or status in allow):
                    return response
                if wait is None and status < 500:
                    raise ForgeError(f"The forge refused {method} {path}: {trouble}. {_hint(status)}", status)
                if status < 500:  # a rate limit: the request was not carried out
                    if (wait or 0) > LONGEST_WAIT or attempt + 1 == ATTEMPTS:
                        raise ForgeError(f"The forge's rate limit is used up for {wait:.0f} seconds. {LATER}")
                    pause(wait or 0)
                    continue
            if not repeatable:
                raise Unanswered(f"{method} {path} failed: {trouble}. {LATER}")
            if attempt + 1 < ATTEMPTS:
                pause(min(wait or 2**attempt, LONGEST_WAIT))
        raise ForgeError(f"{method} {path} failed {ATTEMPTS} times: {trouble}. {LATER}")

    def _note_headers(self, response: httpx.Response) -> None:
        headers = response.headers
        with suppress(LookupError, ValueError):
            self.last_date = stamp(parsedate_to_datetime(headers["date"]))
        if "x-ratelimit-remaining" in headers and headers.get("x-ratelimit-resource", "core") == "core":
            self.remaining = _number(response, "x-ratelimit-remaining")
        self.sunset = headers.get("sunset", self.sunset)

    def get(self, path: str, missing: Collection[int] = (), **params: str | int) -> Json:
        """Returns the reply's JSON, or None for a status that means it is not there."""
        response = self.send("GET", path, params=params, allow=missing)
        return json_of(response) if response.is_success else None

    def pages(
        self, path: str, params: Mapping[str, str | int], missing: Collection[int] = ()
    ) -> Iterator[Json]:
        """Yields every item of a list. One that is not there is empty, if its status is among `missing`."""
        seen = 0
        for page in count(1):
            response = self.send("GET", path, params={**params, "page": page}, allow=missing)
            items = json_of(response) if response.is_success else []
            yield from items
            seen += len(items)
            if not items or not ("next" in response.links or seen < _number(response, "x-total-count")):
                return


def json_of(response: httpx.Response) -> Json:
    try:
        return response.json()
    except ValueError:
        raise ForgeError(f"{response.url} did not answer in JSON. Is that the forge's address?") from None


def message_of(response: httpx.Response) -> str:
    if response.is_success:
        return response.reason_phrase
    try:
        return " ".join(str(response.json()["message"]).split())[:200].rstrip(".")
    except (ValueError, LookupError, TypeError):
        return response.reason_phrase


def _number(response: httpx.Response, header: str) -> int:
    value = response.headers.get(header, "")
    return int(value) if value.isdecimal() else 0


def _wait_asked(response: httpx.Response, attempt: int) -> float | None:
    """Returns for how many seconds the forge wants to be left alone, if it does."""
    if response.status_code not in (403, 429, 503):
        return None
    if "retry-after" in response.headers:
        return _number(response, "retry-after") or 60
    if response.status_code == 503:
        return None
    if response.headers.get("x-ratelimit-remaining") == "0" and "date" in response.headers:
        now = parsedate_to_datetime(response.headers["date"]).timestamp()
        return max(_number(response, "x-ratelimit-reset") - now, 0) + 1
    if response.status_code == 429 or "rate limit" in message_of(response).lower():
        return 60.0 * 2.0**attempt
    return None


def _hint(status: int) -> str:
    if status in (401, 403):
        return f"Set {TOKEN_VARIABLE} to a token that may do this."
    if status == 404:
        return (
            f"Check the repository's address, which --forge it is on, and that {TOKEN_VARIABLE} can see it."
        )
    if status == 410:
        return (
            "Unless that was deleted, the forge has retired the version of its API that this engine uses. "
            "Install the latest nomic-ledger, run `nomic upgrade` in the game, and push."
        )
    return ""


def time_of(text: str) -> str:
    return stamp(datetime.fromisoformat(text))
