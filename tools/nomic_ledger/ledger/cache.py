"""The one cache: values in `.nomic/`, each kept under a name with the key that it was made from."""

import hashlib
import shutil
from contextlib import suppress
from pathlib import Path
from typing import Any

import orjson

from nomic_ledger.ledger.disk import CACHE, engine_fingerprint, lock_on, write_whole

CHECKSUM_BYTES = 32
LAST_TAKEDOWN = "takedown"
REFEREES_COPY = "referee"  # a folder, with the ledger as the referee last had it


def _checksum(key: object, data: bytes | memoryview) -> bytes:
    checksum = hashlib.sha256(orjson.dumps([engine_fingerprint(), key], option=orjson.OPT_SORT_KEYS))
    checksum.update(data)
    return checksum.digest()


def stamp_of(*values: object) -> str:
    """Returns a short text that changes whenever any of the values does. They are JSON, or named tuples."""
    return hashlib.sha256(orjson.dumps(values, default=list)).hexdigest()[:16]


def load(root: Path, name: str, key: object = None) -> Any:
    """What `store` kept. None if it is missing or damaged, or has another key or another engine."""
    try:
        stored = memoryview((root / CACHE / name).read_bytes())
        checksum, data = stored[:CHECKSUM_BYTES], stored[CHECKSUM_BYTES:]
        return orjson.loads(data) if _checksum(key, data) == checksum else None
    except (OSError, ValueError):
        return None


def store(root: Path, name: str, value: object, key: object = None) -> None:
    """Keep a value, in place of the last one of its name. The value and the key are any JSON."""
    # A game can be played without its caches: on a read-only disk, or with a name that JSON cannot hold.
    with suppress(OSError, orjson.JSONEncodeError):
        data = orjson.dumps(value, default=list)  # a named tuple is kept as a list
        write_whole(root, f"{CACHE}/{name}", _checksum(key, data) + data)


def clear_if_older(root: Path, takedown_hash: str) -> bool:
    """Delete all that was cached before a take-down, half-written files too. Returns whether it had to."""
    if load(root, LAST_TAKEDOWN, takedown_hash):
        return False
    for file in (root / CACHE).glob("[!.]*"):
        if file.is_file() and not file.name.endswith("lock"):
            with suppress(OSError):
                file.unlink()
    # A referee that holds the lock is running, and brings its copy up to date by itself.
    if (root / CACHE / REFEREES_COPY).exists():
        with suppress(OSError), lock_on(root / CACHE / f"{REFEREES_COPY}.lock", timeout=0):
            shutil.rmtree(root / CACHE / REFEREES_COPY)
    store(root, LAST_TAKEDOWN, True, takedown_hash)
    return True
