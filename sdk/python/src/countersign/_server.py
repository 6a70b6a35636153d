"""Single requests to the server. Only this module sees the token."""

import json
import re
import urllib.request
from contextlib import suppress
from email.utils import parsedate_to_datetime
from http.client import HTTPException
from time import time
from urllib.error import HTTPError
from urllib.parse import urlsplit

from ._verdict import Unjudged

_PASSING_STATUSES = (408, 429, 502, 503, 504)


class Unavailable(Exception):
    """A failure after which the same request may be sent again."""

    def __init__(self, cause: str, retry_after: float = 0) -> None:
        super().__init__(cause)
        self.retry_after = retry_after


class _NoRedirects(urllib.request.HTTPRedirectHandler):
    """A redirect would take the token elsewhere."""

    def redirect_request(self, *args: object, **kwargs: object) -> None:
        return None


class Server:
    def __init__(self, url: str, token: str) -> None:
        # Neither value is quoted in an error: the two may have been swapped.
        url, token = url.strip().rstrip("/"), token.strip().lstrip("\ufeff")
        if not re.fullmatch(r"https?://[^\s/@?#]+(/[^\s?#]*)?", url, re.IGNORECASE):
            raise ValueError("Give `url` or set COUNTERSIGN_URL, as http(s)://HOST[:PORT].")
        if not re.fullmatch(r"[!-~]+", token):
            raise ValueError("Give `token` or set COUNTERSIGN_TOKEN, to an agent's token.")
        self.url = url
        self._token = token
        is_local = urlsplit(url).hostname in ("localhost", "127.0.0.1", "::1")
        proxies = urllib.request.ProxyHandler({} if is_local else None)
        self._opener = urllib.request.build_opener(_NoRedirects, proxies)

    def is_same_agent(self, other: "Server") -> bool:
        return (self.url, self._token) == (other.url, other._token)

    def post(self, path: str, body: bytes, timeout: float) -> bytes:
        request = urllib.request.Request(self.url + path, body, method="POST")
        request.add_header("Authorization", f"Bearer {self._token}")
        request.add_header("Content-Type", "application/json")
        # Raised outside the handlers, so that it holds neither the request nor its echo.
        failure: Exception
        try:
            with self._opener.open(request, timeout=timeout) as response:
                return bytes(response.read())
        except HTTPError as response:
            with response:
                failure = self._refusal(response)
        except (OSError, HTTPException, ValueError) as error:
            failure = Unavailable(self._masked(f"{self.url} cannot be reached ({error})"))
        raise failure

    def _refusal(self, response: HTTPError) -> Exception:
        cause = f"the server answered {response.code}"
        with suppress(OSError, HTTPException, ValueError, KeyError, TypeError):
            cause += f": {json.load(response)['detail']}"
        if response.code in _PASSING_STATUSES:
            return Unavailable(self._masked(cause), _seconds(response.headers["Retry-After"]))
        return Unjudged(self._masked(cause))

    def _masked(self, text: str) -> str:
        return text.replace(self._token, "[REDACTED]")


def _seconds(retry_after: str | None) -> float:
    if retry_after is None:
        return 0
    with suppress(ValueError):
        return int(retry_after)
    with suppress(ValueError):
        return parsedate_to_datetime(retry_after).timestamp() - time()
    return 0
