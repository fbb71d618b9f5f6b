"""Whether this is the app's Python, which has no threads, processes, locks or pyarrow."""

import sys

IN_A_BROWSER = sys.platform == "emscripten"
