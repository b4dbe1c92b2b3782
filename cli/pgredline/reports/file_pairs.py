"""`pgredline diff` ends the name of the document that it creates with a digest of its files."""

import re

DIGEST_LENGTH = 12


def is_file_pair(document: str) -> bool:
    return re.fullmatch(rf".+\.\..+@[0-9a-f]{{{DIGEST_LENGTH}}}", document, re.DOTALL) is not None
