"""Whom to trust on the way to a platform."""

import ssl
from functools import cache

import certifi


@cache
def trusted() -> ssl.SSLContext:
    """The system's authorities and certifi's, since a slim image or a Mac may have none."""
    context = ssl.create_default_context()
    context.load_verify_locations(certifi.where())
    return context
