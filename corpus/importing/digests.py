"""What makes two documents the same one."""

from hashlib import sha256

from anaphora.documents import Document


def digest_of(document: Document) -> str:
    """The same words with the same markables, whatever the file's name or line endings."""
    text = document.text
    digest = sha256(" ".join(text.split()).encode())
    for markable in document.markables:
        digest.update(b"\0" + " ".join(text[markable.start : markable.end].split()).encode())
    return digest.hexdigest()


def digest_of_repeat(digest: str, occurrence: int) -> str:
    """A corpus file may hold one text twice on purpose, and then both are kept."""
    return sha256(f"{digest} {occurrence}".encode()).hexdigest() if occurrence > 1 else digest
