"""Sees that an sdist holds nothing that was built, and no path of the checkout that it was made from."""

import re
import sys
import tarfile
from pathlib import Path

checkout = f"{Path(__file__).resolve().parents[1]}/clever_rules".encode()

with tarfile.open(sys.argv[1]) as sdist:
    files = {member.name: sdist.extractfile(member).read() for member in sdist if member.isfile()}
assert any(name.endswith("building/hook.py") for name in files)
strays = [
    name for name in files if re.search(r"\.(so|pyd|pyc|c|pxd)$|/_built|/\.git$", name) or checkout in files[name]
]
assert not strays, strays
print(f"The sdist is clean: {len(files)} files.")
