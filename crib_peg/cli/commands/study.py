"""The commands of study: `review`, `stats`, `learn`, `drill` and `chart`."""

import sys
import textwrap
from argparse import Namespace

from crib_peg.cli import files
from crib_peg.cli.arguments import JSON, Parser, command, switch
from crib_peg.cli.terminal import console, print_json, progress_bar, show, show_some_or_all
from crib_peg.cribbage.cards import PONE, SEATS, spell_ranks
from crib_peg.cribbage.errors import Field, InputError
from crib_peg.cribbage.position import Position
from crib_peg.cribbage.words import counted
from crib_peg.games.records import all_records, records_folder
from crib_peg.jobs.table import CHART, COURSE, DRILL, LESSON, REVIEW, STATS, Context
from crib_peg.readers.files import read_files, require_deals
from crib_peg.requests import kinds, values
from crib_peg.requests.deals import DealsRead, ready_to_judge
from crib_peg.requests.kinds import flag
from crib_peg.sheets.charts import chart_sheet, hold_sheet, pegging_sheet
from crib_peg.sheets.parts import EXTRA, OPEN, Table
from crib_peg.sheets.reviews import ERRORS_LISTED, deals_read, review_sheet, season_sheet
from crib_peg.study.charts import BOARD, BoardChart, PeggingChart
from crib_peg.study.course import Course, Lesson
from crib_peg.study.lessons import THEMES

_WORTH_A_BAR = 25  # deals, where nobody is watching
_ALL_DONE = "\nThat is the end of the course. To keep it up: crib-peg drill"


@command(
    REVIEW.request,
    paths=files.paths_flag("files or folders; - to paste or pipe (default: the last game)"),
    csv=files.csv_flag("decision"),
    json=JSON,
)
def review(options: Namespace) -> int:
    """Price each play and discard of recorded games, typed deals, spreadsheets or match logs.

    A typed deal looks like this, on one line or several. All but the play is optional:
      pone AA68 (9Q)  dealer 25JK  cut 5  score 100-95*  play 8 J 6 5 A A (31-4) 2 K
    """
    request = kinds.ReviewRequest.pick(vars(options))
    files.check_export(options, options.paths)
    deals = require_deals(ready_to_judge(_read(options.paths), request.seat))
    is_short = deals.found < _WORTH_A_BAR
    with progress_bar("review", hidden=is_short and not sys.stderr.isatty()) as bar:
        is_whole = options.why or options.json or options.csv is not None
        most_reasons = None if is_whole else ERRORS_LISTED
        review = REVIEW.run(request, Context(bar, deals=deals, most_reasons=most_reasons))
    if options.csv is not None:
        files.export(options.csv, review.to_csv())
    if options.json:
        print_json(review.to_dict())
    elif options.csv != files.TO_SCREEN:
        # Typed deals are always listed as they were read, so that a misreading can be seen.
        read = deals_read(deals.entries) if options.why or options.paths else []
        show([*review_sheet(review), *read], EXTRA if options.why else OPEN)
    return files.report_problems(deals.problems)


def _read(paths: list[str]) -> DealsRead:
    if not (paths or all_records()):
        raise InputError(f"give a FILE to review: no game is recorded in {records_folder()}")
    return read_files(files.named_sources(paths or [str(all_records()[0])]) or [])


@command(
    STATS.request, paths=files.paths_flag(), all=switch("list every game and every leak"), json=JSON
)
def stats(options: Namespace) -> int:
    """Sum up a season: your games, your skill, your luck and your leaks.

    examples:
      crib-peg stats
      crib-peg stats --since 2026-09 --opponent Alice
      crib-peg stats league.xlsx --seat pone
    """
    request, sources = STATS.request.pick(vars(options)), files.named_sources(options.paths)
    with progress_bar("stats") as bar:
        stats = STATS.run(request, Context(bar, sources))
    if options.json:
        print_json(stats.to_dict())
    else:
        show_some_or_all(season_sheet(stats), everything=options.all)
    return files.report_problems(stats.problems)


@command(LESSON.request, json=JSON)
def learn(options: Namespace) -> int:
    """A course, from knowing the rules to sound pegging.

    Alone, it lists the lessons and how far I am.

    examples:
      crib-peg learn
      crib-peg learn leads
    """
    request = kinds.LessonRequest.pick(vars(options))
    found = LESSON.run(request) if request.lesson else COURSE({})
    if options.json:
        print_json(found.to_dict())
    elif isinstance(found, Course):
        _show_course(found)
    else:
        _take_lesson(found, options)
    return 0


def _show_course(course: Course) -> None:
    rows = [
        {
            "": str(number),
            "Lesson": each.name,
            "About": each.title,
            "Right": "done" if each.done else f"{each.right} of {each.goal}",
        }
        for number, each in enumerate(course.lessons, start=1)
    ]
    show([Table("The lessons", rows, left=3, spare=("About",))])
    console().print(f"\nNext: crib-peg learn {course.next}" if course.next else _ALL_DONE)


def _take_lesson(lesson: Lesson, options: Namespace) -> None:
    from crib_peg.cli.drill_prompt import converse

    screen, progress = console(), lesson.progress
    screen.print(lesson.title, style="bold")
    screen.print(lesson.text)
    if lesson.chart:
        name, is_dealer, need = (lesson.chart[key] for key in ("name", "dealer", "need"))
        chart = f"crib-peg chart {name} --{SEATS[is_dealer]} --need {need}"
        screen.print(f"\nThe chart: {chart}", soft_wrap=True)
    goal = None if progress.done else progress.goal - progress.right
    then = "more questions until you quit"
    if goal:
        then = f"{counted(goal, 'right answer')} to finish it"
    screen.print(f"\nExamples first, and then {then}. T is a ten.", style="dim")
    sys.stdout.flush()
    converse(DRILL(vars(options) | {"lesson": lesson.name, "examples": True}), screen, None, goal)
    if not LESSON({"lesson": lesson.name}).progress.done:
        screen.print(f"To go on with it: crib-peg learn {lesson.name}")
        return
    screen.print("\nThat lesson is done. You have learnt:", style="bold")
    for rule in lesson.learnt:
        screen.print(f"- {rule}")
    screen.print(f"\nNext: crib-peg learn {lesson.next}" if lesson.next else _ALL_DONE)


def _list_themes(parser: Parser) -> None:
    themes = textwrap.fill(
        ", ".join(THEMES), 78, initial_indent="  ", subsequent_indent="  ", break_on_hyphens=False
    )
    parser.epilog = f"themes:\n{themes}"


@command(
    DRILL.request,
    finish=_list_themes,
    paths=files.paths_flag(),
    count=flag("stop after so many questions", "N"),
    json=switch("print each step as a line of JSON"),
)
def drill(options: Namespace) -> int:
    """Practise: positions that you missed before, your own errors, and then fresh positions.

    Answer with a card, your two discards, or a count. Any choice that has no grade is right.

    examples:
      crib-peg drill
      crib-peg drill league.txt
      crib-peg drill --theme pairing-the-lead
    """
    request, count = DRILL.request.pick(vars(options)), None
    if options.count is not None:
        count = values.whole_number(least=1)(options.count, Field("count"))
    sources = files.named_sources(options.paths)
    with progress_bar("drill", transient=True) as bar:
        drill = DRILL.run(request, Context(bar, sources))
    from crib_peg.cli.drill_prompt import converse, converse_in_json

    if options.json:
        converse_in_json(drill, count)
    else:
        converse(drill, console(), count)
    return 0


@command(
    CHART.request,
    all=switch("list every hold, not just the first few"),
    hand=flag("look up just this hold", "CARDS"),
    csv=files.csv_flag("hold or score"),
    json=JSON,
)
def chart(options: Namespace) -> int:
    """Chart the strategy as a whole: leads, replies, the holds that peg out, or the board.

    examples:
      crib-peg chart leads
      crib-peg chart replies 4 --opponent club
      crib-peg chart pegging --pone --need 3 --they-need 4
      crib-peg chart board --csv board.csv
    """
    files.check_export(options)
    request = kinds.ChartRequest.pick(vars(options))
    hold = _hold_asked(options, request)
    with progress_bar("chart") as bar:
        chart = CHART.run(request, Context(bar))
    if options.csv is not None:
        files.export(options.csv, chart.to_csv())
    if options.json:
        print_json(chart.to_dict())
    elif options.csv != files.TO_SCREEN:
        if isinstance(chart, BoardChart):
            from crib_peg.cli.render import show_board

            show_board(console(), chart)
        else:
            sheet = pegging_sheet(chart) if isinstance(chart, PeggingChart) else chart_sheet(chart)
            show_some_or_all(hold_sheet(sheet, hold) if hold else sheet, everything=options.all)
    return 0


def _hold_asked(options: Namespace, request: kinds.ChartRequest) -> str | None:
    hand = kinds.PositionRequest.pick({"hand": options.hand}).hand
    if hand is None:
        return None
    if request.name == BOARD or options.json or options.csv is not None:
        raise InputError("--hand looks up one hold of leads, replies or pegging, on the screen")
    return spell_ranks(card.rank for card in Position.start(PONE, hand).hand)
