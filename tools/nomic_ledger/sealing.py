"""Seal and unseal with libsodium's sealed boxes, and derive a box's keys from a game's secret.

An envelope is the base64 of a sealed box. Inside is JSON, padded with spaces to one length:

    {"box": ID, "player": HANDLE, "inputs": {NAME: TEXT}}

PyNaCl is imported only where it is used, so that a game can be judged where it is not installed.
"""

import hmac
import json
import re
import secrets
from base64 import b64decode, b64encode
from collections.abc import Mapping
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from nacl.public import PrivateKey

SECRET_VARIABLE = "NOMIC_SECRET"
SHORTEST_SAFE_SECRET = 32
CONTENTS_BYTES = 510  # with the 48 that sealing adds, a multiple of three: so base64 needs no padding
ENVELOPE = re.compile(rf"[A-Za-z0-9+/]{{{(CONTENTS_BYTES + 48) // 3 * 4}}}")


class TooLong(ValueError):
    """The inputs do not fit in an envelope."""


class Spoilt(ValueError):
    """An envelope holds nothing that its sender can use in this box. The message says why."""


class Keyholder:
    """Whoever has the game's secret."""

    def __init__(self, secret: str) -> None:
        self._secret = secret.strip().encode(errors="surrogateescape")

    def new_key(self) -> tuple[str, str]:
        """An id that no box of any game has had, and its public key."""
        box_id = secrets.token_hex(16)
        return box_id, public_key_of(self._derive(box_id))

    def private_key(self, box_id: str, public_key: str) -> str | None:
        """None if the box was made with another secret."""
        private_key = self._derive(box_id)
        return private_key if public_key_of(private_key) == public_key else None

    def _derive(self, box_id: str) -> str:
        return hmac.new(self._secret, f"nomic-ledger box {box_id}".encode(), "sha256").hexdigest()


def _private(private_key: str) -> "PrivateKey":
    from nacl.public import PrivateKey

    return PrivateKey(bytes.fromhex(private_key))


def public_key_of(private_key: str) -> str:
    return bytes(_private(private_key).public_key).hex()


def seal(public_key: str, box_id: str, player: str, inputs: Mapping[str, object]) -> str:
    """An envelope that only this player can use, in this box."""
    from nacl.public import PublicKey, SealedBox

    contents = {"box": box_id, "player": player, "inputs": inputs}
    data = json.dumps(contents, ensure_ascii=False, separators=(",", ":")).encode()
    if len(data) > CONTENTS_BYTES:
        raise TooLong(f"A seal holds {CONTENTS_BYTES} bytes, and this needs {len(data)}.")
    box = SealedBox(PublicKey(bytes.fromhex(public_key)))
    return b64encode(box.encrypt(data.ljust(CONTENTS_BYTES))).decode()


def unseal(private_key: str, box_id: str, player: str, envelope: str) -> object:
    """The inputs in an envelope, as its sender wrote them."""
    from nacl.exceptions import CryptoError
    from nacl.public import SealedBox

    try:
        contents = json.loads(SealedBox(_private(private_key)).decrypt(b64decode(envelope)).decode())
    except (CryptoError, ValueError, RecursionError):
        contents = None
    if not isinstance(contents, dict):
        raise Spoilt("It was not sealed with this box's key, or it was damaged.")
    if contents.get("box") != box_id:
        raise Spoilt("It was sealed for another box.")
    if contents.get("player") != player:
        raise Spoilt("It was sealed by another player.")
    return contents.get("inputs")
