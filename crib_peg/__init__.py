"""Advice on cribbage pegging. `__init__.pyi` lists the public API; the rest is internal.

>>> import crib_peg
>>> crib_peg.advise("A4KK", dead="9Q", cut="5").seat
'pone'
"""

from pathlib import Path

import lazy_loader

__version__ = "0.3.0"

# Each name is imported when first used, so that a command loads only what it needs.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)

# In a clone, four subpackages are links to folders beside this one. Where git makes no links, as
# on Windows, it leaves plain files, so those folders are looked for where they really are.
if Path(__file__).with_name("cribbage").is_file():
    __path__.append(str(Path(__file__).parents[1]))
