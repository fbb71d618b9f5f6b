"""Print each requirement of the package and its page, pinned to the lowest version allowed."""

import re
import sys
import tomllib
from pathlib import Path

project = tomllib.loads(Path(sys.argv[1]).read_text())["project"]
for requirement in project["dependencies"] + project["optional-dependencies"]["web"]:
    if lowest := re.match(r"([\w-]+)>=([0-9.]+)", requirement):
        print(f"{lowest[1]}=={lowest[2]}")
