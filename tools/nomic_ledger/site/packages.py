"""Packages from npm that the site serves itself. Each is pinned, fetched once, and never committed."""

import io
import logging
import os
import shutil
import subprocess
import tarfile
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

FOLDER_VARIABLE = "NOMIC_PACKAGES"
_PATIENCE = 120  # seconds
log = logging.getLogger("mkdocs.nomic")


@dataclass(frozen=True)
class Package:
    name: str
    version: str
    checksum: str  # SHA-256 of the archive that `npm pack` gives
    needed_for: str  # what the site lacks without it, to begin a sentence

    @property
    def archive(self) -> str:
        return f"{self.name.lstrip('@').replace('/', '-')}-{self.version}.tgz"


def packages_folder() -> Path:
    """Returns the folder that keeps the archives, for every game on this machine."""
    caches = Path(os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache"))
    return Path(os.environ.get(FOLDER_VARIABLE) or caches / "nomic-ledger")


def obtain(package: Package) -> bytes | None:
    """Returns the package's archive. If it cannot be had, this warns of what is left out and gives None."""
    kept = packages_folder() / package.archive
    try:
        return _checked(package, kept) or _fetch(package, kept)
    except _Unavailable as error:
        log.warning(
            "%s is left out of the site, because %s. To get it, build again with npm installed and the "
            "network in reach, or run `npm pack %s@%s` elsewhere and put the file in %s.",
            *(package.needed_for, error, package.name, package.version, kept.parent),
        )
        return None


def obtain_meanwhile(package: Package) -> Future[bytes | None]:
    """Starts `obtain` in a thread, so that a build need not stand idle while npm works."""
    return ThreadPoolExecutor(1).submit(obtain, package)


def files_in(archive: bytes, names: tuple[str, ...]) -> dict[str, bytes]:
    """Returns some files of an archive, by their paths within the package."""
    with tarfile.open(fileobj=io.BytesIO(archive), mode="r|gz") as members:
        return {
            name: file.read()
            for member in members
            if (name := member.name.partition("/")[2]) in names and (file := members.extractfile(member))
        }


class _Unavailable(Exception):
    """Carries the reason, as the end of a sentence."""


def _checked(package: Package, file: Path) -> bytes | None:
    try:
        archive = file.read_bytes()
    except OSError:
        return None
    return archive if sha256(archive).hexdigest() == package.checksum else None


def _fetch(package: Package, kept: Path) -> bytes:
    if not (npm := shutil.which("npm")):
        raise _Unavailable("npm is not installed")
    wanted = f"{package.name}@{package.version}"
    command = [npm, "pack", "--silent", "--ignore-scripts", "--fetch-retries=0", wanted]
    try:
        kept.parent.mkdir(parents=True, exist_ok=True)
        # Not in the game's folder, where a file could tell npm what to do.
        with TemporaryDirectory(dir=kept.parent) as scratch:
            subprocess.run(command, cwd=scratch, capture_output=True, timeout=_PATIENCE, check=True)
            if not (archive := _checked(package, fetched := Path(scratch, package.archive))):
                raise _Unavailable(f"what npm gave for {wanted} has the wrong checksum")
            fetched.replace(kept)
    except (OSError, subprocess.SubprocessError):
        raise _Unavailable(f"npm could not fetch {wanted}") from None
    return archive
