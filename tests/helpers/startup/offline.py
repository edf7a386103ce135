"""Importing this module blocks connections to every host except the loopback interface."""

import sys

LOOPBACK_HOSTS = {None, "localhost", "127.0.0.1", "::1"}


def block_remote_hosts(event, args):
    if event in ("socket.getaddrinfo", "socket.gethostbyname"):
        host = args[0]
    elif event in ("socket.connect", "socket.sendto") and isinstance(args[1], tuple):
        host = args[1][0]
    else:
        return
    if host not in LOOPBACK_HOSTS:
        raise RuntimeError(f"the tests must not connect to {host}")


sys.addaudithook(block_remote_hosts)
