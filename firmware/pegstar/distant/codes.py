"""The code of an invitation: a game's secret, as people can pass it on."""

import re
from base64 import b32decode, b32encode
from hashlib import sha256

SECRET_BYTES, CHECK_BYTES = 17, 3
_MISREAD = str.maketrans("018", "OIB")


def secret_of(host: bytes) -> bytes:
    """It follows from the inviting board's key for this game, so no other can pose as that."""
    return sha256(b"pegstar secret 1" + host).digest()[:SECRET_BYTES]


def key_of(secret: bytes) -> str:
    """The game's key in every board's store."""
    return sha256(b"pegstar game 1" + secret).hexdigest()[:16]


def code_of(secret: bytes) -> str:
    letters = b32encode(secret + sha256(secret).digest()[:CHECK_BYTES]).decode().lower()
    return "-".join(re.findall("....", letters))


def parse_code(text: str) -> bytes:
    """In any letter case, with any spaces, dashes and quotes. A slip is a `ValueError`."""
    letters = re.sub(r"[\W_]", "", text[:200]).upper().translate(_MISREAD)
    if re.fullmatch("[A-Z2-7]{32}", letters):
        secret = b32decode(letters)[:SECRET_BYTES]
        if code_of(secret).replace("-", "") == letters.lower():
            return secret
    raise ValueError("that is not a code, or has a slip in it: a code has 8 groups of 4")
