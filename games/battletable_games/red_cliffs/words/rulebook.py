"""The numbered rules in Markdown, with a table's own values. docs/red-cliffs.md is made from it."""

from battletable_games.markdown import escape, numbered_rule, table
from battletable_games.phrases import listed
from battletable_games.red_cliffs.engine.rules import Action, Category, Effect, Rules, sizes_of
from battletable_games.red_cliffs.engine.scoring import score_lines
from battletable_games.red_cliffs.notation import parse_cards
from battletable_games.red_cliffs.words.cards import (
    BEAUTY_NAMES,
    COLOUR_NAMES,
    action_name,
    category_name,
    explain_action,
    explain_command,
    explain_event,
    spelt_count,
)
from battletable_games.red_cliffs.words.changes import rule_changes

_INTRODUCTION = """\
# The Battle of Red Cliffs

A card game for 2 to 9 players by Ta-Te Wu, related to mahjong. You lay down sets of three cards
and keep one card of each. When somebody has kept five, the round ends, and the kept cards score
for matching numbers, colours and runs.

These rules follow the 117-card playtest edition, as reviewed at agamebuiltfortwo.blogspot.com in
May 2012; the boxed edition differs. That review is our only source and it has gaps, so each rule
is marked:

- **S**: the source states it.
- **R**: our ruling, where the source can be read in several ways.
- **H**: our house rule, where the source is silent. It is not the designer's. A rules file can
  change its values."""


def _rule(number: int, marks: str, text: str) -> str:
    return numbered_rule(f"RC-{number}", marks, " ".join(text.split()))


def _rules(*rules: tuple[int, str, str]) -> str:
    return "\n".join(_rule(*rule) for rule in rules)


def rulebook_text(rules: Rules) -> str:
    parts = [
        _INTRODUCTION,
        *_changes(rules),
        *_set_up(),
        *_sets(),
        *_turn(),
        *_actions(rules),
        *_event_and_commands(rules),
        *_scoring(rules),
        *_ending(rules),
    ]
    return "\n\n".join(parts) + "\n"


def _changes(rules: Rules) -> list[str]:
    changes = "\n".join(f"- {escape(change)}" for change in rule_changes(rules))
    note = "These replace the usual values below, whatever their marks."
    return ["## Changed at this table", note, changes] if changes else []


def _set_up() -> list[str]:
    return [
        "## The cards",
        _rules(
            (1, "S", """The deck has 117 cards: 63 numbers from 1 to 9, 16 Zeros, 28 Beauties
                (Warrior, Dancer, Maiden and Damsel), 9 black TZQs and the Event. Numbers, Zeros
                and Beauties are red, blue, green or white, with four Zeros in each colour. The
                Command cards are not part of the deck."""),
            (2, "R", "Every number and Beauty comes twice in red, blue and green, once in white."),
        ),
        """A card is written as its colour's letter (`R`, `B`, `G`, `W`) and its face (`0` to `9`,
or `wa`, `da`, `ma`, `ds` for the Beauties), in any letter case: `B7`, `W0`, `Rma`; and `TZQ`.""",
        "## Setting up",
        _rules(
            (3, "S", """Without teams, 2 to 7 may play; 4, 6 or 8 may play in teams of two, and 6 or
                9 in teams of three. Teammates never sit side by side, and keep their hands from
                each other."""),
            (4, "R", """Seats are counted clockwise from 0, and go to the teams in turn: red, blue,
                green, white."""),
            (5, "S", "Everybody is dealt a Command card, and keeps it all game."),
            (6, "R", """Command cards are public, and scores begin at 0. The host may name who
                starts (the source picks the youngest); otherwise a lot decides."""),
            (7, "S", """Everybody begins a round with a TZQ and five cards from the draw pile, and
                the discard piles A, B and C begin empty. The deck is shuffled for the first round.
                After that the TZQs come from the Trash and the draw pile is left as it is. If the
                Event comes up in the deal, another card is dealt for it, and it is shuffled back
                afterwards."""),
            (8, "H", "TZQs that the Trash lacks are taken from the draw pile, which is shuffled."),
            (9, "S", "To draw from an empty draw pile, first shuffle the Trash into a new one."),
            (10, "H", """If the Trash has nothing but perhaps the Event, add pile A and the cards
                under the tops of B and C. If there are none of those either, draw nothing."""),
            (11, "S", "You may search piles A, B and C at any time, but never the Trash."),
            (12, "R", """Everybody sees each set, score card and discard. Of the draw pile, the
                Trash and other hands you know only the size. Nobody sees a hand go to the
                Trash."""),
        ),
    ]  # fmt: skip


def _sets() -> list[str]:
    return [
        "## Sets",
        _rules(
            (13, "S", """A set is three cards in any colours: **trips** (three of one number, of
                Zeros or of one Beauty), a **straight** (three numbers in a row, not going on from
                9 to 1), or three different Beauties."""),
            (14, "S", """In a straight, a Zero stands for any number. In any set, a TZQ stands for
                any card. Three TZQs are no set."""),
            (15, "R", """A set may have two wild cards. Zeros are not wild in trips, and three
                different Beauties do not count as trips."""),
        ),
        table(
            ["Sets", "Not sets"],
            [
                ["`2 0 4`, `0 0 5`, `7 0 TZQ`", "`8 9 1`, `1 4 TZQ`"],
                ["`7 7 TZQ`, `0 0 TZQ`, `5 TZQ TZQ`", "`7 7 0`, `TZQ TZQ TZQ`"],
                ["`wa da TZQ`", "`wa wa da`, `wa da 0`, `wa 5 TZQ`"],
            ],
        ),
    ]  # fmt: skip


def _turn() -> list[str]:
    return [
        "## A turn",
        "Turns pass clockwise. Each has four steps: Peng!, Draw, Actions and Refill.",
        _rules(
            (16, "S", """**Peng!** As any turn begins, anybody who holds two cards that make trips
                with the top card of B or C may claim it, even their own discard. They pick one card
                of the trips to score, the Trash gets the others, and their hand stays short until
                their own Refill. The turn then goes on. There is no limit to Pengs in a round, and
                they do not count among a turn's two sets."""),
            (17, "S", "The active player's claim comes first, then that of the nearest player."),
            (18, "R", """Nearness is counted clockwise. Claims are sealed, and only the winning one
                is ever shown. A turn has at most one Peng, whichever piles are claimed. Its
                leftovers go to the Trash even if they are wild. A Peng of Beauties gives an action
                (RC-24) straight away."""),
            (19, "S", "**Draw.** Draw a card."),
            (20, "S", """**Actions.** Create up to two sets and play Zeros, in any order. If you do
                neither, you may discard one or two cards."""),
            (21, "H", """You must discard down to your hand limit before your turn ends. After a set
                or a Zero, you may discard no further than that. After any discard but a set's
                leftovers, you may not create a set or play a Zero."""),
            (22, "S", """Create a set from your hand alone, or complete it with the top card of B or
                C, even one that you have just put there. Pick which of its cards becomes your score
                card, and discard the two leftovers."""),
            (23, "S, R", """Pile A is for Zeros and TZQs, and gives no cards to sets. Other discards
                go one at a time to B or C, as you choose, but an empty pile must be filled first.
                The source says so of leftovers, and we extend it to all discards."""),
            (24, "S", "A set of Beauties lets you take the action of one of them."),
            (25, "R", "Discard the leftovers first. A TZQ in the set gives no action."),
            (26, "S", "To play a Zero, take it from your hand, do its action, and put it on A."),
            (27, "S", "**Refill.** Draw until you hold your hand limit, which is six cards."),
            (28, "S", """If you draw the Event in a turn, draw another card for it, carry it out,
                and put it in the Trash."""),
            (29, "R", "With six score cards, you can neither create a set nor Peng."),
        ),
    ]  # fmt: skip


def _actions(rules: Rules) -> list[str]:
    holders: dict[Action, list[str]] = {}
    cards = [*(f"{colour} Zero" for colour in COLOUR_NAMES[:4]), *BEAUTY_NAMES]
    for card, action in zip(cards, rules.actions, strict=True):
        if rules.actions_enabled and action.effect is not Effect.NONE:
            holders.setdefault(action, []).append(card)
    if not holders:
        return ["## Actions (H)", "No card has an action at this table."]
    rows = [[action_name(a), ", ".join(held), explain_action(a)] for a, held in holders.items()]
    return [
        "## Actions (H)",
        table(["Action", "Cards", "Effect"], rows),
        "An action needs a target. Everybody sees the cards that a Salvage or a Redeploy moves.",
    ]


def _event_and_commands(rules: Rules) -> list[str]:
    parts = ["## The Event (H)"]
    if rules.event_enabled:
        parts.append(f"The Event is {escape(rules.event_name)}. {explain_event(rules)}")
    else:
        parts.append("The Event is left out of the deck at this table.")
    parts.append("## Command cards (H)")
    if not rules.commands_enabled:
        return [*parts, "Nobody gets a Command card at this table."]
    rows = [[escape(command.name), explain_command(command)] for command in rules.commands]
    return [
        *parts,
        table(["Card", "Ability"], rows),
        "The source gives one ability (S), the refill after a Peng. The others and all names are "
        "ours.",
    ]


def _scoring(rules: Rules) -> list[str]:
    rows = []
    for category, row in zip(Category, rules.score_table, strict=True):
        points = dict(zip(sizes_of(category), row, strict=True))
        rows.append([category_name(category), *(points.get(size, "") for size in range(2, 7))])
    lines = score_lines(parse_cards("B7 B7 G6 R8 B9"), rules)
    earned = listed([f"{line.points} for {category_name(line.category).lower()}" for line in lines])
    total = sum(line.points for line in lines)
    return [
        "## Scoring a round",
        _rules(
            (30, "S", """When a player ends their turn with five or six score cards, play goes on
                until the player before the round's starter has had a turn. Then all hands and
                piles A, B and C go to the Trash."""),
            (31, "R", """If the player before the starter is the first to end a turn with five or
                six, the round stops at once. A Peng in another's turn does not bring on the round's
                end until its maker next ends a turn; its card scores either way."""),
            (32, "S", """Score cards earn points in ten categories, and one card can count in
                several. None is wild now: a Zero is a 0 of its colour, a TZQ is just black."""),
            (33, "R", """Every group of one number or one Beauty scores, but only the longest
                straight, which may begin with 0. Black is one of the different colours."""),
        ),
        table(["Cards (or colours)", "2", "3", "4", "5", "6"], rows),
        """The source (S) gives the size at which each row begins, and three values: 2 for two of a
number, 2 for three blue cards, and 6 for a straight of four. The rest are house rules (H).""",
        f"For example, `B7 B7 G6 R8 B9` scores **{total}**{f': {earned}' if lines else ''}.",
    ]  # fmt: skip


def _ending(rules: Rules) -> list[str]:
    if rules.long_game:
        long_game = f"At this table, 2 or 3 players play to {rules.target_long}."
    else:
        long_game = f"As an option, 2 or 3 players may play to {rules.target_long}."
    return [
        "## Winning",
        _rules(
            (34, "S", """Players score their own cards, and a team gains what all its members
                score: 4 and 8 take a team from 6 to 18."""),
            (35, "S", f"""The game ends when a side has {rules.target_alone} points playing alone,
                {rules.target_pairs} in teams of two, or {rules.target_trios} in teams of three.
                {long_game} The highest score wins. Of tied sides, the one that gained more in the
                last round wins, and after that the one with the last player."""),
            (36, "R", """Every side scores before the end is checked. The last player is the one,
                among the tied sides, who came latest in that round's order."""),
            (37, "S", """If the game goes on, every score falls back to the highest level that it
                has reached. Score cards go to the Trash, and the next player clockwise from the
                starter starts a new round."""),
            (38, "H", f"""The levels are {listed([str(level) for level in rules.levels])}. The
                source implies levels at 3, 6, 10, 20, 30 and 50."""),
            (39, "H", f"""So that no game is endless, you may play at most
                {spelt_count(rules.max_actions, "Zero")} a turn, nobody gets more than
                {spelt_count(rules.max_turns, "turn")} before a round is scored, and RC-35 picks a
                winner after {spelt_count(rules.max_rounds, "round")}."""),
        ),
    ]  # fmt: skip
