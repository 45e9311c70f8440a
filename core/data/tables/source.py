"""The bytes behind a path or an open file."""

import contextlib
import os
import stat
from typing import IO, Any

from ...errors import InputError
from .limits import MB, check_bytes

Source = str | os.PathLike[str] | IO[Any]


def load(source: Source) -> bytes:
    if not isinstance(source, str | os.PathLike) and not hasattr(source, "read"):
        raise InputError(f"Give a path or an open file, not {type(source).__name__}. Wrap bytes in io.BytesIO.")
    try:
        if isinstance(source, str | os.PathLike):
            path = os.path.expanduser(source)
            if not stat.S_ISREG(os.stat(path).st_mode):  # Opening a pipe could wait for ever.
                raise InputError(f"{path} is not a file.")
            with open(path, "rb") as file:
                return _drain(file)
        return _drain(source)
    except InputError:
        raise
    except UnicodeError:
        raise InputError('The file was opened with the wrong encoding. Give its path, or open it with "rb".') from None
    except Exception as error:  # A file object may raise anything.
        raise InputError(f"The file cannot be read: {str(error)[:300]}.") from None


def _drain(file: IO[Any]) -> bytes:
    # Row numbers count from the start, and an upload is read again for each sheet.
    with contextlib.suppress(AttributeError, OSError):
        file.seek(0)
    data = bytearray()
    while chunk := file.read(MB):
        data += chunk.encode("utf-8", "surrogateescape") if isinstance(chunk, str) else chunk
        check_bytes(len(data))
    return bytes(data)
