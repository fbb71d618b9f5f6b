"""The blocks that a sheet is made of. `cli/render.py` and the page's `sheet.js` draw them."""

from collections.abc import Iterable, Sequence
from typing import Any, Literal, NamedTuple

from crib_peg.cribbage.sentences import Sentence, mark, split_at_marks, with_signs

# How far in a section lies. The page shows the first, and keeps both others behind a tap.
# A terminal prints as deep as it is asked to, which is usually `FOLDED`.
OPEN, FOLDED, EXTRA = range(3)

Link = dict[str, Any]  # where a tap leads. `linked` in sheet.js lists the kinds
Row = dict[str, str]  # by heading


class Text(NamedTuple):
    text: str
    style: Literal["plain", "verdict", "strong", "note", "hint", "detail"] = "plain"
    link: Link | None = None


class Action(NamedTuple):
    """A next step: its `link` is a button on the page, and its `command` a line in a terminal."""

    label: str = ""
    link: Link | None = None
    command: str = ""


class Table(NamedTuple):
    caption: str  # for a screen reader
    rows: Sequence[Row]
    left: int = 1  # how many columns are words, and not figures
    spare: Sequence[str] = ()  # the columns that give way, in this order, where there is no room
    best: int | None = None  # the row to stress
    links: Sequence[Link | None] = ()  # from the first cell of each row
    most: int | None = None  # the rows after so many lie deeper, at `rest_depth`
    rest_depth: int = FOLDED
    may_turn: bool = False  # a wide terminal may swap its rows and columns


class Bars(NamedTuple):
    """The chance that they hold each rank."""

    chances: dict[str, float]
    written: dict[str, str]
    before: dict[str, float] | None  # their last card or go


class Tile(NamedTuple):
    """One hold of a chart."""

    hold: str
    best: str | None  # its first card, if the chart has one
    figure: str
    lean: float  # from -1, for a hold far worse than usual, to 1
    words: Sequence[str]  # for someone who looks it up


class Tiles(NamedTuple):
    tiles: Sequence[Tile]
    most: int  # the rest are `EXTRA`


class Section(NamedTuple):
    title: str
    blocks: "Sheet"
    depth: int = OPEN


Block = Text | Action | Table | Bars | Tiles | Section
Sheet = Sequence[Block]

MEANINGS = {  # of headings, which the page gives at a tap
    "Net": "The points that you peg from here to the end of the play, less theirs, on average.",
    "Win": "Your chance to win the game.",
    "Points": "The game points that you can expect: 2 for a win, and 3 for a skunk.",
    "Stake": "The stakes that you can expect to win or lose, with a skunk paying double.",
    "For": "The points that you peg from here to the end of the play, on average.",
    "Against": "The points that they peg from here to the end of the play, on average.",
    "Cost": "How far this choice is behind the best one.",
    "Play it": "How often to play this card. Varying among close cards keeps you hard to read.",
    "Skunk": "Your chance to win while they are on 90 or less.",
    "Skunked": "Your chance to lose while you are on 90 or less.",
    "They score": "The chance that their very next card scores.",
    "Your go": "The chance that you take the go or 31 of this count.",
    "Chance": "How likely this is, by all that you have seen.",
    "Peg out": "Your chance to win in this deal's play.",
    "They peg out": "Their chance to win in this deal's play.",
    "They out": "Their chance to win in this deal.",
    "Count out": "Your chance to win with this deal's hand or crib.",
    "Your answer": "Your best card after theirs, with what it pegs.",
    "Total": "The hand, the crib and the pegging together, in points, on average.",
    "Hand": "What these four count with the cut, on average.",
    "Counts": "The least and the most that these four can count.",
    "Crib": "What the crib counts with your discards, on average. It is minus when it is theirs.",
    "Pegging": "The points that these four peg, less theirs, on average.",
    "Errors": "The choices that lose both against this opponent and against perfect play.",
    "Cards": "The win chance that the cards gave you, with any unseen errors of theirs.",
    "You": "The win chance that your errors gave away.",
    "They": "The win chance that their errors gave you, where their cards are known.",
    "Lost a deal": "The points that you lost a deal, beside best play.",
    "Points a choice": "What a choice gave up beside the best for points, on average.",
    "Win a choice": "What a choice gave up in the chance to win, on average.",
}


def as_cards(cards: str) -> str:
    """A cell or a heading that is nothing but cards."""
    return Sentence(mark(cards)) if cards else ""


def texts(sentences: Iterable[str | None]) -> list[Block]:
    return [Text(each) for each in sentences if each]


def notes(sentences: Iterable[str]) -> list[Block]:
    return [Text(each, "note") for each in sentences]


def is_empty(block: Block) -> bool:
    """Neither front end draws a section with nothing in it."""
    return isinstance(block, Section) and all(map(is_empty, block.blocks))


def for_the_page(part: Any) -> Any:
    """A sheet, or any part of one, as JSON's own types."""
    if isinstance(part, str):
        return with_signs(part)
    if not isinstance(part, list | tuple):
        return part
    if not isinstance(part, Block | Tile):
        return [for_the_page(each) for each in part if not is_empty(each)]
    plain = {name: for_the_page(value) for name, value in part._asdict().items()}
    if isinstance(part, Table):  # a cell is text and cards in turn, so that cards get their faces
        figures = list(part.rows[0])[part.left :]
        plain["headings"] = with_signs(list(part.rows[0]))
        plain["rows"] = [[split_at_marks(cell) for cell in row.values()] for row in part.rows]
        plain["meanings"] = {each: MEANINGS[each] for each in figures if each in MEANINGS}
    return {"kind": type(part).__name__.lower()} | plain
