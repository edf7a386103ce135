"""The site's URL, and connections to it: certificates, proxies and connection errors."""

import os
import re
import ssl
from urllib.parse import unquote
from urllib.request import getproxies, proxy_bypass

import truststore
import urllib3
from urllib3 import exceptions

from aoc_hooks.errors import UsageError

LOOPBACK_HOST_PATTERN = re.compile(r"localhost|127(\.\d{1,3}){3}|\[::1\]")


def get_base_url() -> str:
    """Read the URL from the environment only: a cloned config.yaml must not redirect the token."""
    base_url = (os.environ.get("AOC_URL") or "https://adventofcode.com").rstrip("/")
    url = _parse_url(base_url)
    is_loopback = url.scheme == "http" and LOOPBACK_HOST_PATTERN.fullmatch(url.host or "")
    if not (url.host and (url.scheme == "https" or is_loopback)):
        raise UsageError(
            "AOC_URL must begin with https://, or with http:// for a loopback address."
        )
    return base_url


def create_pool_manager(base_url: str, timeout_seconds: float) -> urllib3.PoolManager:
    url = _parse_url(base_url)
    if url.scheme == "http":  # a proxy would receive the token in plain text
        return urllib3.PoolManager(retries=False, timeout=timeout_seconds)
    ssl_context = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    proxy_address = getproxies().get("https")
    if not proxy_address or proxy_bypass(url.netloc or ""):
        return urllib3.PoolManager(retries=False, timeout=timeout_seconds, ssl_context=ssl_context)
    proxy = _parse_url(proxy_address if "://" in proxy_address else f"http://{proxy_address}")
    if not (proxy.host and proxy.scheme in ("http", "https")):
        raise UsageError("HTTPS_PROXY must have the form http://HOST:PORT. Fix it, or unset it.")
    return urllib3.ProxyManager(
        proxy._replace(auth=None).url,
        proxy_headers=urllib3.make_headers(proxy_basic_auth=proxy.auth and unquote(proxy.auth)),
        retries=False,
        timeout=timeout_seconds,
        ssl_context=ssl_context,
    )


def describe_connection_error(error: exceptions.HTTPError) -> str | None:
    """Return the cause of `error` if it occurred before the request was sent, or else None."""
    cause = error.args[0] if error.args else None
    if isinstance(cause, ssl.SSLCertVerificationError):
        return (
            f"its certificate is not trusted ({cause.verify_message}). If your network inspects "
            "HTTPS, add its certificate to the system's trust store."
        )
    if isinstance(error, exceptions.ProxyError):
        return "the connection through the proxy failed. Check HTTPS_PROXY and NO_PROXY."
    if isinstance(error, exceptions.ConnectTimeoutError):  # includes refusals and DNS failures
        return "the connection failed. Check the network, and try again."
    return None


def _parse_url(address: str) -> urllib3.util.Url:
    """Return an empty URL if `address` is malformed."""
    try:
        return urllib3.util.parse_url(address)
    except exceptions.LocationParseError:
        return urllib3.util.Url()
