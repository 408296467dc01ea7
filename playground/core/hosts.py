"""Recognises this machine's own host names, and finds the proxy to use for other hosts."""

import ipaddress
from urllib.parse import urlsplit


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def proxy_for(url: str) -> str | None:
    """Returns the proxy that the environment sets for `url`, or None to connect directly.

    Loopback addresses never use a proxy, since it cannot reach this machine's own ports.
    """
    from urllib.request import getproxies, proxy_bypass  # slow to import

    address = urlsplit(url)
    if is_loopback(address.hostname or "") or proxy_bypass(address.netloc.rpartition("@")[2]):
        return None
    proxies = getproxies()
    proxy = proxies.get(address.scheme) or proxies.get("all")
    return f"http://{proxy}" if proxy and "://" not in proxy else proxy or None
