"""The encoding of messages from a worker: one line of marshaled data in hexadecimal."""

from __future__ import annotations

import marshal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

MARSHAL_VERSION = 4  # every supported interpreter reads it
MESSAGE_PREFIX = b"@"


def encode_message(kind: str, value: Any) -> bytes:
    return MESSAGE_PREFIX + marshal.dumps((kind, value), MARSHAL_VERSION).hex().encode() + b"\n"


def decode_message(line: bytes | bytearray) -> tuple[str, Any]:
    kind, value = marshal.loads(bytes.fromhex(line[len(MESSAGE_PREFIX) :].decode()))
    return kind, value
