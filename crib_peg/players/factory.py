"""From a player's description to the player."""

from crib_peg.players.external import ExternalPlayer
from crib_peg.players.guests import PythonGuest
from crib_peg.players.protocol import Player
from crib_peg.players.sampler import Sampler
from crib_peg.players.searcher import Searcher
from crib_peg.players.specs import PlayerSpec, PythonSpec, SamplerSpec, SearcherSpec, StyleSpec
from crib_peg.players.style import StylePlayer
from crib_peg.tables.library import Tables


def make_player(tables: Tables, spec: PlayerSpec) -> Player:
    """Close it after use."""
    if isinstance(spec, StyleSpec):
        return StylePlayer(tables, spec.model, spec.effort)
    if isinstance(spec, SearcherSpec):
        return Searcher(tables, spec)
    if isinstance(spec, SamplerSpec):
        return Sampler(tables, spec.samples)
    if isinstance(spec, PythonSpec):
        return PythonGuest(tables, spec)
    return ExternalPlayer(tables, spec)
