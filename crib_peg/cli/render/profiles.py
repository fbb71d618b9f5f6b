"""Profiles drawn for a terminal."""

from crib_peg.advice.explain.words import percent
from crib_peg.cli.terminal import console, counted, fitted
from crib_peg.people.store import Profile

HOW_TO_START = "crib-peg follow --opponent NAME starts one"


def _within(mean: float, interval: tuple[float, float]) -> str:
    return f"{percent(mean)} ({interval[0]:.0%} to {interval[1]:.0%})"


def _styles(profile: Profile) -> list[tuple[str, float]]:
    return sorted(profile.styles.items(), key=lambda style: -style[1])


def show_profiles(profiles: list[Profile]) -> None:
    screen = console()
    if not profiles:
        screen.print(f"There are no profiles yet: {HOW_TO_START}.")
        return
    rows = [
        {
            "Name": profile.name,
            "Likeliest style": _likeliest_style(profile),
            "Deals": f"{profile.deals:,}",
            "Slips": _within(profile.slip, profile.slip_interval),
            "Pairs a lead": _within(profile.pairs_lead, profile.pairs_lead_interval),
        }
        for profile in profiles
    ]
    spare = ("Pairs a lead", "Slips")
    screen.print(fitted(screen, rows, 2, spare))


def _likeliest_style(profile: Profile) -> str:
    style, chance = _styles(profile)[0]
    return f"{style} {percent(chance)}"


def show_profile(profile: Profile) -> None:
    screen = console()
    screen.print(
        f"{profile.name}: {counted(profile.deals, 'deal')} in {counted(profile.games, 'game')}",
        style="bold",
    )
    rows = [{"Style": name, "Chance": percent(chance)} for name, chance in _styles(profile)]
    screen.print(fitted(screen, rows))
    screen.print(f"Slips on {_within(profile.slip, profile.slip_interval)} of turns.")
    pairs = _within(profile.pairs_lead, profile.pairs_lead_interval)
    screen.print(
        f"Pairs a lead {pairs} of the time: {profile.paired} of {profile.could_pair} seen."
    )
    screen.print(f"The chance that they keep any four cards: {percent(profile.careless)}.")
    screen.print("Ranges are 95% intervals.", style="dim")
