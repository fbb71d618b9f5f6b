"""What has been learnt of a person, in words."""

from crib_peg.people.store import Profile

_FEW_DEALS = 10
_STYLES = {
    "solved": "an expert, by the solved strategy",
    "club": "a club player, by the usual rules of thumb",
    "greedy": "someone who takes every point on offer",
    "aggressive": "someone who takes risks to peg",
    "cautious": "someone who plays safe",
    "random": "someone who puts down any card",
}


def describe(profile: Profile) -> list[str]:
    style, chance = max(profile.styles.items(), key=lambda each: each[1])
    deals = "1 deal" if profile.deals == 1 else f"{profile.deals:,} deals"
    sentences = [
        f"After {deals}, {profile.name} most likely plays like {_STYLES[style]} ({chance:.0%}).",
        f"They slip from that style on about {profile.slip:.0%} of turns.",
    ]
    if profile.own_habits > 0.5:
        sentences = [
            f"After {deals}, {profile.name} most likely has habits of their own "
            f"({profile.own_habits:.0%}), and the advice plays against those.",
            f"The nearest style is that of {_STYLES[style]}.",
        ]
    if profile.could_pair:
        sentences.append(
            f"They have paired the lead {profile.paired} of the {profile.could_pair} "
            "times that they could."
        )
    if profile.careless > 0.5:
        sentences.append("They seem to keep any four cards.")
    if profile.deals < _FEW_DEALS:
        sentences.append("So few deals can mislead: a real person fits no style exactly.")
    return sentences
