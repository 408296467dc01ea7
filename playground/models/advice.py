"""What went wrong with a request, in words that say what to do."""

import json
import math
import re
import ssl
import time
from collections.abc import Callable
from contextlib import suppress
from email.utils import parsedate_to_datetime

import httpx

from playground.core.phrase import Phrase
from playground.models.address import shown
from playground.models.conversation import Question
from playground.secrets import redact

DROPPED = Phrase("The connection dropped in mid-reply. The text so far is kept; ask again.")
BAD_COMPRESSION = Phrase(
    "The server compressed its reply in a way that is damaged, unknown or unpacks to far too "
    "much. Turn compression off on the server or its proxy."
)
NO_TEXT = Phrase(
    "The model finished without any answer text. It may only have called a tool, "
    "or its context may be full."
)

_SAID_CHARS = 400
_BAD_KEY = re.compile(
    r"api[ _-]?key.{0,20}(not valid|invalid|expired|leaked)"
    r"|(invalid|incorrect).{0,4}(api[ _-]?key|access[ _-]?token)",
    re.I,
)
_WANTS_KEY = re.compile(r"api[ _-]?key|authenticat|authoriz|credential|token", re.I)
_NO_CREDIT = re.compile(
    r"insufficient[ _](quota|balance)|credit balance|\bspend|arrearage|key limit exceeded", re.I
)
_FREE_QUOTA_USED = re.compile(r"free allocated quota|FreeTierOnly|free tier.{0,40}exhausted", re.I)
_RATE_LIMIT = re.compile(r"rate[ _-]?limit|too many requests|throttling", re.I)
# Alibaba's Model Studio reports too many tokens a minute in OpenAI's words for an empty account.
_ALIBABA = re.compile(r"aliyun|alibabacloud|dashscope|allocated quota|^qw(en|q)", re.I | re.M)
_QUOTA = re.compile(r"insufficient_quota|allocated quota|exceeded your current quota", re.I)
_REGION = re.compile(r"country|region|territory|location is not supported", re.I)
_BAD_MODEL = re.compile(
    r"model.{0,120}(not[ _]found|not exist|not a valid)|(unknown|invalid|no such|provide a) model"
    r"|DeploymentNotFound|not_found_error.{0,30}model:",
    re.I,
)


def for_refusal(question: Question, response: httpx.Response, body: str) -> Phrase:
    """Returns advice for an HTTP response that is not a stream. `body` is the start of its body."""
    status, url = response.status_code, shown(str(response.url))
    # Redact before shortening, because a truncated key would not be recognised.
    said = _said(redact(body, *question.secrets)) or response.reason_phrase
    answer = f"HTTP {status}: {said}"
    if response.has_redirect_location:
        return Phrase(
            "The server redirects to {url} (HTTP {status}). The key was not sent on. "
            "If you trust that address, use it as the URL.",
            url=shown(str(response.url.join(response.headers["location"]))),
            status=status,
        )
    if status == 401 or _BAD_KEY.search(body):
        return _for_key(question, answer)
    wait_s = _wait_s(response.headers, body)
    if status != 402 and _is_token_rate(question, body):
        return _for_rate_limit(wait_s, answer)
    if status == 402 or _NO_CREDIT.search(body) or _FREE_QUOTA_USED.search(body):
        return _for_credit(answer)
    if status == 429 or (status == 403 and _RATE_LIMIT.search(said)):
        return _for_rate_limit(wait_s, answer)
    if status == 403:
        return _for_forbidden(question, said, answer, is_page=body.lstrip().startswith("<"))
    if 400 <= status < 500 and _BAD_MODEL.search(body):
        return Phrase(
            "Unknown model “{model}”. Choose one from the server's model list. ({answer})",
            model=question.model,
            answer=answer,
        )
    if status in (404, 405) or status < 400:
        return Phrase(
            "No model API answers at {url}. Check the URL, and that the API is the one "
            "this server speaks. ({answer})",
            url=url,
            answer=answer,
        )
    if status >= 500:
        return Phrase(
            "The server failed or is overloaded. Try again in a moment. ({answer})", answer=answer
        )
    return Phrase(
        "The server refused the request. Check the model and the extra fields. ({answer})",
        answer=answer,
    )


def _is_token_rate(question: Question, said: str) -> bool:
    source = f"{question.model}\n{question.profile.address.host} {said}"
    return bool(_QUOTA.search(said) and _ALIBABA.search(source)) and not _FREE_QUOTA_USED.search(
        said
    )


def _for_forbidden(question: Question, said: str, answer: str, *, is_page: bool) -> Phrase:
    if is_page:
        return Phrase(
            "A firewall or proxy blocked the request. Check the URL and your network. ({answer})",
            answer=answer,
        )
    if _REGION.search(said):
        return Phrase(
            "The service is not offered in this region. Use another of its addresses, or "
            "another provider. ({answer})",
            answer=answer,
        )
    if _WANTS_KEY.search(said) and not (question.key or question.secrets):
        return _for_key(question, answer)
    return Phrase(
        "The server does not allow this request. Check that the account has access to "
        "this model, and that no content rule applies. ({answer})",
        answer=answer,
    )


def _for_key(question: Question, answer: str) -> Phrase:
    if question.key or question.secrets:
        return Phrase(
            "The server refused the key. Check that it is whole, current and meant for "
            "this server. ({answer})",
            answer=answer,
        )
    if question.profile.key_env:
        return Phrase(
            "The server wants a key, and the variable {name} is not set. ({answer})",
            name=question.profile.key_env,
            answer=answer,
        )
    return Phrase(
        "The server wants a key. Give one, or name the variable that holds it. ({answer})",
        answer=answer,
    )


def _for_credit(answer: str) -> Phrase:
    return Phrase(
        "The account is out of credit or quota, so waiting will not help. "
        "Check its billing. ({answer})",
        answer=answer,
    )


def _for_rate_limit(wait_s: int | None, answer: str) -> Phrase:
    if wait_s is None:
        return Phrase("Rate limit reached. Wait a little and ask again. ({answer})", answer=answer)
    return Phrase(
        "Rate limit reached. Wait {seconds} s and ask again. ({answer})",
        seconds=wait_s,
        answer=answer,
    )


def for_stream_error(question: Question, said: str) -> Phrase:
    """Returns advice for an error that arrived inside a stream."""
    said = " ".join(said.split())[:_SAID_CHARS]
    if _is_token_rate(question, said):
        return _for_rate_limit(None, said)
    if _NO_CREDIT.search(said) or _FREE_QUOTA_USED.search(said):
        return _for_credit(said)
    if _RATE_LIMIT.search(said):
        return _for_rate_limit(None, said)
    return Phrase(
        "The reply ended in an error. Any text so far is kept; ask again. ({answer})", answer=said
    )


def for_network(question: Question, error: Exception) -> Phrase:
    """Returns advice for a request that got no response at all."""
    origin, root = question.profile.address.origin, _root(error)
    cause = str(root) or type(root).__name__
    if isinstance(root, ssl.SSLError):
        return Phrase(
            "No secure connection to {url}. Check http or https in the URL; for a company's "
            "own certificate, set SSL_CERT_FILE. ({cause})",
            url=origin,
            cause=cause,
        )
    return Phrase(
        "No answer from {url}. Check the URL, that the server is running, and any proxy. ({cause})",
        url=origin,
        cause=cause,
    )


def _root(error: BaseException) -> BaseException:
    while not isinstance(error, ssl.SSLError) and (inner := error.__cause__):
        error = inner
    return error


def for_flood(lines: int) -> Phrase:
    return Phrase(
        "The server sent more than {count} lines without an event. Any text so far is kept. "
        "Check the URL.",
        count=f"{lines:,}",
    )


def for_no_result(tool: str) -> Phrase:
    return Phrase("The turn ends here: the tool {name} has no canned result.", name=tool)


def for_endless_tools(rounds: int) -> Phrase:
    return Phrase(
        "The model still called tools after {count} rounds, so the turn ends here. "
        "Give results that answer its question.",
        count=rounds,
    )


def for_stall(seconds: float) -> Phrase:
    return Phrase(
        "Timed out: the server sent no event for {seconds} s. Any text so far is kept. "
        "Ask again, or raise the time-out for a slow model.",
        seconds=f"{seconds:g}",
    )


def _said(body: str) -> str:
    """The server's own words, from any of the usual error shapes."""
    try:
        value = json.loads(body)
    except (ValueError, RecursionError):
        title = re.search(r"<title>([^<]*)", body, re.I)
        value = title[1] if title else "" if body.lstrip().startswith("<") else body
    while isinstance(value, dict | list) and value:
        if isinstance(value, list):
            value = value[0]
        else:
            names = ("error", "message", "detail", "msg")
            value = next((value[name] for name in names if value.get(name)), body)
    return " ".join(str(value or "").split())[:_SAID_CHARS]


def _wait_s(headers: httpx.Headers, body: str) -> int | None:
    after = headers.get("retry-after", "")
    in_body = re.search(r'"retryDelay":\s*"([\d.]+)s"', body)
    readings: tuple[Callable[[], float], ...] = (
        lambda: float(headers.get("retry-after-ms", "")) / 1000,
        lambda: float(after),
        lambda: parsedate_to_datetime(after).timestamp() - time.time(),
        lambda: float(in_body[1] if in_body else ""),
    )
    for reading in readings:
        with suppress(ValueError, OverflowError):
            return max(1, math.ceil(reading()))
    return None
