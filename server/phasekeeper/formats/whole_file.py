"""Writes a file whole or not at all."""

import errno
import os
import secrets
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

#: In seconds.
_PAUSES = (0.01, 0.05, 0.2, 0.5)


def _encoded(content: str | bytes | Iterable[str | bytes]) -> Iterator[bytes]:
    for piece in [content] if isinstance(content, str | bytes) else content:
        yield piece.encode(errors="replace") if isinstance(piece, str) else piece


def _require_free(path: Path, replace: bool) -> None:
    if not replace and os.path.lexists(path):
        raise OSError(errno.EEXIST, os.strerror(errno.EEXIST))
    # Renaming would get round the file's own protection.
    if path.exists() and not os.access(path, os.W_OK):
        raise OSError(errno.EACCES, os.strerror(errno.EACCES))


def _keep_names(folder: Path) -> None:
    """So that a rename outlasts a power cut. Windows and some file systems can't be asked."""
    if sys.platform != "win32":
        with suppress(OSError):
            handle = os.open(folder, os.O_RDONLY)
            try:
                os.fsync(handle)
            finally:
                os.close(handle)


def _rename(draft: Path, path: Path) -> None:
    """Windows refuses while either is open, as it is for a moment to a reader or a virus scanner."""
    for pause in _PAUSES:
        with suppress(PermissionError):
            draft.replace(path)
            return
        time.sleep(pause)
    draft.replace(path)


def _swap_in(path: Path, pieces: Iterator[bytes], replace: bool, mode: int | None) -> None:
    if mode is None:
        mode = path.stat().st_mode & 0o777 if path.exists() else 0o666
    draft = path.with_name(f".phasekeeper-{secrets.token_hex(6)}.draft")
    try:
        with open(draft, "xb", opener=partial(os.open, mode=mode)) as file:
            file.writelines(pieces)
            file.flush()
            os.fsync(file.fileno())
        _require_free(path, replace)
        _rename(draft, path)
    finally:
        draft.unlink(missing_ok=True)
    _keep_names(path.parent)


def write_whole(
    path: Path, content: str | bytes | Iterable[str | bytes], *, replace: bool = True, mode: int | None = None
) -> None:
    """Text is written as UTF-8. After any failure `path` is as it was, and an `OSError` names it.

    Without `replace`, a file that is there raises `FileExistsError`. Without `mode`, one keeps its own.
    """
    try:
        _require_free(path, replace)
        if path.exists() and not path.is_file():
            # A pipe, or a device such as /dev/stdout.
            with path.open("wb") as device:
                device.writelines(_encoded(content))
        else:
            _swap_in(Path(os.path.realpath(path)), _encoded(content), replace, mode)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error
