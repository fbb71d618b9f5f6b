"""The secret in the link. It is kept, so that a restart does not lock a phone out."""

import re
import secrets
from contextlib import suppress

from crib_peg.system.folders import data_folder
from crib_peg.system.writing import replacing

_TOKEN = re.compile(r"[\w-]{16,}", re.ASCII)


def server_token(*, renew: bool) -> str:
    path = data_folder() / "token"
    with suppress(OSError, UnicodeError):
        kept = path.read_text("ascii").strip()
        if _TOKEN.fullmatch(kept) and not renew:
            path.chmod(0o600)
            return kept
    token = secrets.token_urlsafe(12)
    with replacing(path, private=True) as file:
        file.write(f"{token}\n".encode())
    return token
