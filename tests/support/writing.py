"""Seeded deals, written out in the layouts and punctuation that people use."""

import csv
import io

from deals import random_deal

from crib_peg.cribbage.cards import RANK_NAMES, RANKS
from crib_peg.cribbage.deal import KnownDeal

TITLES = ["Club night, 12 March", "Round 3 at the King's Head", "2024-03-12", "Jack v Ann, table 4"]
FAULTS = ["typo", "fifth card", "no play", "short hand"]


def known_deal(dice):
    pone, dealer = random_deal(dice.random())[-1].views
    return KnownDeal(
        (pone.hand, dealer.hand),
        dice.choice([((), ()), (pone.dead, ()), (pone.dead, dealer.dead)]),
        dice.choice([None, pone.cut]),
        pone.moves,
        dice.choice([None, (dice.randrange(121), dice.randrange(121))]),
    )


def write_cards(cards, dice):
    ten = dice.choice(["T", "10"])
    between = dice.choice(["", " ", "-", ", ", "–"])
    text = between.join(RANKS[card.rank].replace("T", ten) for card in cards)
    return dice.choice([text, text.lower()])


def write_play(moves, dice):
    forms = dice.choice(
        [
            ("{card}", "{card}"),
            ("{seat}:{card}", "{seat}:{card}"),
            ("{card}", "{card} ({total}-{points})"),
            ("{card} ({total})", "{card} ({total}-{points})"),
            ("{card}", "{card} for {points}"),
            ("{card}", "{card} +{points}"),
            ("{card} ({total})", "{card} ({total} for {points})"),
            ("{name}", "{name} for {points}"),
        ]
    )
    ten = dice.choice(["T", "10", "0"])
    words = [
        forms[bool(move.points)].format(
            card=RANKS[move.card.rank].replace("T", ten),
            name=RANK_NAMES[move.card.rank],
            seat="pd"[move.seat],
            total=move.total,
            points=move.points,
        )
        for move in moves
        if move.card
    ]
    return dice.choice([" ", "  ", ", ", "; "]).join(words) + dice.choice(["", "."])


def fields_of(deal, dice, fault=None):
    fields = {
        "pone": write_cards(deal.hands[0], dice),
        "dealer": write_cards(deal.hands[1], dice),
        "cut": write_cards([deal.cut], dice) if deal.cut else "",
        "score": dice.choice(["{}-{}", "{} to {}"]).format(*deal.start) if deal.start else "",
        "play": write_play(deal.moves, dice),
    }
    if fault == "typo":
        fields["play"] = f"Z {fields['play']}"
    elif fault == "fifth card":
        fields |= {"pone": "KKKK", "dealer": "K234"}
    elif fault == "short hand":
        fields["dealer"] = "234"
    elif fault == "no play":
        return fields | {"play": ""}
    for seat, discards in zip(("pone", "dealer"), deal.discards, strict=True):
        if discards:
            fields[seat] += f" ({write_cards(discards, dice)})"
    return fields


def labelled(fields, dice):
    colon, case = dice.choice([" ", ": ", " = "]), dice.choice([str.lower, str.title, str.upper])
    parts = [f"{case(key)}{colon}{text}" for key, text in fields.items() if text]
    dice.shuffle(parts)
    return dice.choice([" ", "; ", " | ", "\n", "\n", "\n"]).join(parts)


def diagram(fields, deal, dice):
    pone, dealer = "PONE:", "DEALER:"
    if deal.start:
        pone, dealer = f"PONE ({deal.start[0]}):", f"DEALER ({deal.start[1]}*):"
    middle = [f"{key}: {fields[key]}" for key in ("play", "cut") if fields[key]]
    hands = [fields[seat].replace(", ", "-") for seat in ("pone", "dealer")]
    if all(" " not in hand.partition(" (")[0] for hand in hands) and dice.random() < 0.5:
        return "\n".join([pone, hands[0], *middle, hands[1], dealer])
    return "\n".join([f"{pone} {hands[0]}", *middle, f"{dealer} {hands[1]}"])


def deals_and_faults(dice):
    return [
        (known_deal(dice), dice.choice(FAULTS) if dice.random() < 0.3 else None)
        for _ in range(dice.randint(2, 6))
    ]


def typed_file(deals, dice):
    blocks = [dice.choice(TITLES)] if dice.random() < 0.5 else []
    for number, (deal, fault) in enumerate(deals, start=1):
        fields = fields_of(deal, dice, fault)
        text = labelled(fields, dice) if dice.random() < 0.7 else diagram(fields, deal, dice)
        blocks.append(dice.choice(["", "", f"Deal {number}\n", "# a comment\n"]) + text)
    return dice.choice(["\n\n", "\n\n\n", "\n-----\n"]).join(blocks)


def sheet_rows(deals, dice):
    columns = ["pone", "dealer", "cut", "score", "play", "notes", "date"]
    dice.shuffle(columns)
    rows = [[dice.choice(TITLES)], []] if dice.random() < 0.5 else []
    rows.append(list(map(dice.choice([str.lower, str.title, str.upper]), columns)))
    for deal, fault in deals:
        fields = fields_of(deal, dice, fault) | {"notes": 'a "5"; or,\nnot', "date": "2024-03-12"}
        rows.append([fields[column] for column in columns])
        if dice.random() < 0.2:
            rows.append([""] * len(columns))
    return rows


def csv_file(deals, dice):
    out = io.StringIO()
    csv.writer(out, delimiter=dice.choice(",;\t")).writerows(sheet_rows(deals, dice))
    return out.getvalue()


def workbook(**sheets):
    from openpyxl import Workbook

    book, out = Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(out)
    return out.getvalue()
