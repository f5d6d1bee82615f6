"""Table ids and tokens.

A token is `TABLE.SECRET`, so that it leads to its table without an index of secrets. The server
keeps only a token's hash.
"""

import hashlib
import hmac
import secrets

from battletable_games.look_alikes import narrow
from battletable_server.errors import Reason, Refused

# Without vowels no id spells a word, and without 0, 1 and L none is misread.
_ID_ALPHABET = "BCDFGHJKMNPQRSTVWXZ23456789"
PUBLIC_ID_LENGTH = 4
#: 114 bits.
PRIVATE_ID_LENGTH = 24


def new_table_id(length: int) -> str:
    return "".join(secrets.choice(_ID_ALPHABET) for _ in range(length))


def plain_id(typed: str) -> str:
    return narrow(typed).upper()


def new_token(table_id: str) -> str:
    return f"{table_id}.{secrets.token_hex(16)}"


def requested_token(table_id: str, purpose: str, request_id: str) -> str:
    """The same for each repeat of a request that has an id."""
    return derived_token(f"{purpose} {request_id}", table_id) if request_id else new_token(table_id)


def derived_token(secret: str, table_id: str) -> str:
    """Follows from what a client has, so that one who missed it can be told again."""
    return f"{table_id}.{hmac.new(secret.encode(), table_id.encode(), 'sha256').hexdigest()[:32]}"


def carried_token(token: str, table_id: str) -> str:
    """Leads to another table with the same hash, which is all that is known of an absent player."""
    return f"{table_id}.{_secret_part(token)}"


def table_of(token: str) -> str:
    return token.partition(".")[0]


def hash_of(token: str) -> str:
    return hash_of_secret(_secret_part(token))


def hash_of_secret(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


def same_hash(token_hash: str, other: str) -> bool:
    return hmac.compare_digest(token_hash, other)


def same_secret(given: str, secret: str) -> bool:
    """Compares hashes, so that not even the secret's length shows in the time taken."""
    return same_hash(hash_of_secret(given), hash_of_secret(secret))


def bad_token(token: str) -> Refused:
    cause = "The token is not one of this table's, or no longer works" if token else "No token"
    return Refused(Reason.BAD_TOKEN, f"{cause}. Send the token from Join's `seated` message.")


def _secret_part(token: str) -> str:
    return ".".join(token.split(".")[-2:])
