import os

import pytest

from playground.core.hosts import proxy_for

REMOTE = "https://model.example/v1"


@pytest.mark.parametrize(
    ("variables", "url", "proxy"),
    [
        ({}, REMOTE, None),
        ({"https_proxy": "http://a:1", "all_proxy": "http://b:2"}, REMOTE, "http://a:1"),
        ({"http_proxy": "http://a:1", "all_proxy": "http://b:2"}, REMOTE, "http://b:2"),
        ({"https_proxy": "a:1"}, REMOTE, "http://a:1"),
        ({"https_proxy": "http://a:1", "no_proxy": "model.example"}, REMOTE, None),
        ({"all_proxy": "http://a:1"}, "http://[::1]:8080/v1", None),
    ],
)
def test_the_proxy_is_the_one_that_the_environment_names(monkeypatch, variables, url, proxy):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert proxy_for(url) == proxy
