"""A table's rules for people to read: the numbered rules, and how they differ from the defaults."""

from battletable_games.battle_of.engine.rules import TURN_LIMIT, BattleRules, DamageFrom
from battletable_games.phrases import counted

_DAMAGE_SOURCES = {
    DamageFrom.COMBAT_POWER: "the skirmish's Combat Power",
    DamageFrom.DISCARD: "the discard pile",
}


def rule_changes(rules: BattleRules) -> list[str]:
    usual = BattleRules()
    values = {
        "Points to win": (rules.points_to_win, usual.points_to_win),
        "An Ace is worth": (rules.ace_worth, usual.ace_worth),
        "Damage comes from": (
            _DAMAGE_SOURCES[rules.damage_from],
            _DAMAGE_SOURCES[usual.damage_from],
        ),
        "An arrow's range": (rules.arrow_range, usual.arrow_range),
    }
    return [f"{name}: {now} (usually {was})" for name, (now, was) in values.items() if now != was]


def rulebook_text(rules: BattleRules) -> str:
    """Markdown. docs/battle-of.md holds this text for the default rules."""
    if rules.damage_from is DamageFrom.DISCARD:
        damage = (
            "Damage looks in the discard pile, as it lay before this skirmish. The table option "
            '`damage_from = "combat-power"` looks among the Combat Power of both sides instead.'
        )
    else:
        damage = (
            "Damage looks among the Combat Power that both sides laid in this skirmish. The table "
            'option `damage_from = "discard"` looks in the discard pile instead, as it lay before '
            "the skirmish."
        )
    changes = "".join(f"- {change}\n" for change in rule_changes(rules))
    return _RULES.format(
        changes=f"{_CHANGED}{changes}\n" if changes else "",
        points=counted(rules.points_to_win, "point"),
        ace_worth=rules.ace_worth,
        arrow_range=rules.arrow_range,
        damage=damage,
        turn_limit=TURN_LIMIT,
    )


_CHANGED = """\
## Changed at this table

These replace the usual values below, whatever their marks.

"""

_RULES = """\
# The Battle Of…

Two players face each other across four lanes, with one deck of playing cards. On your turn you \
attack an enemy unit and back yours with hidden cards from your hand. Each unit that you take is \
a point, and the first to {points} wins.

The game is Jonathan Hinson's (jonathanhinson.com/the-battle-of), who published it as a work in \
progress. Each rule is marked **S** if it comes from that source, **R** if it is our ruling on \
something that the source leaves open, and **H** if it is our house rule.

A card is written as its rank and then its suit: `7D`, `10S`, `QH`. Lanes are numbered 1 to 4, \
and equal numbers face each other.

{changes}## Units

| Suit | Unit | Advantage over | Attacks |
|---|---|---|---|
| Diamonds | Cavalry | Infantry, Archers | ahead or diagonally |
| Clubs | Infantry | Spears, Archers | ahead |
| Spades | Spears | Cavalry | ahead |
| Hearts | Archers | nobody | ahead or diagonally; also shoot arrows |

- **BO-1** (S) A card's suit says what unit it is, as in this table. We take the deck to be 52 \
cards, without Jokers.
- **BO-2** (R) Cavalry beat Archers, who are Hearts, and lose to Spears. In one line the source \
calls Archers Spades, which its other lines contradict.
- **BO-3** (S) A Royal (a Jack, Queen or King) is worth 10.
- **BO-4** (H) That holds for Combat Power too. An Ace is worth {ace_worth}. Worth counts in \
totals and for arrows; everywhere else, "higher" and "lower" go by rank, from the Ace up to the \
King.

## The start

- **BO-5** (S) From a hand of seven, each player puts one card face down in each lane. The eight \
are turned up at once, and the owner of the highest goes first; ties go to the second highest, \
then the third. Both hands are refilled to seven.
- **BO-6** (H) Both players deploy at once, and neither sees a card of the other's until both \
have finished. If three cards tie, the fourth decides, and after that a lot. Suits never do.

## A turn

Attack, then Move and Regroup, then Reinforce, then Draw.

- **BO-7** (S) **Attack.** Name one of your units and an enemy unit that it reaches. Lay a hand \
card face down as Combat Power.
- **BO-8** (R) You must attack, unless your hand is empty or none of your units reaches an enemy.
- **BO-9** (S) The defender either **Defends**, laying a hand card face up, or **Routs** (spelt \
"Route" in the source).
- **BO-10** (S) Whichever unit has the advantage, attacker or defender, may have a second Combat \
Power card.
- **BO-11** (R) The attacker finishes laying cards before the defender decides. A second card is \
also face down, and the defender can count them. With an empty hand, the defender may Defend with \
just the unit.
- **BO-12** (S) After a Defend, the attacker turns the cards up. A side's total is its unit plus \
its Combat Power. The higher total takes the other unit as a point, and the Combat Power is \
discarded face down.
- **BO-13** (H) A tie gives no point and no damage, and leaves both units in place. Queens still \
work, and the rest of the Combat Power is discarded.
- **BO-14** (S) **Damage.** The next lower card of the winning unit's suit that can be found \
takes its place in the lane. If none is found, the unit is unharmed.
- **BO-15** (R) {damage} The damaged unit is discarded.
- **BO-16** (S) After a Rout, the unit is the attacker's point. The attacker's Combat Power is \
shown and discarded, and the attacking unit stays in its lane.
- **BO-17** (R) A Rout brings no damage, and Queens do not work.
- **BO-18** (S, R) You may **Move** a unit into a gap beside it, or Cavalry into any gap. You may \
**Regroup** a unit, taking it into your hand. You may do each once, in either order. We let a \
Move use the gap that a Regroup left, where the source mentions only gaps from battle.
- **BO-19** (S) **Reinforce** each of your gaps with a hand card, and **Draw** until you hold \
seven. Then the turn passes. A defender waits for their own turn to reinforce and draw.
- **BO-20** (R) Reinforcements lie face up, and may include the card just regrouped. With fewer \
cards than gaps, you place them all, in the gaps that you pick. You keep a hand of more than seven.

## Royals

A Royal in your line helps your units of its suit that are not Royals. If a suit has several \
there, only the highest helps (S).

- **BO-21** (S) **Jack.** Before laying Combat Power, you may swap your fighting unit for a \
higher card of its suit from your hand.
- **BO-22** (S) **Queen.** When the skirmish is over, you may take back one Combat Power card of \
your unit's suit.
- **BO-23** (S) **King.** You may lay one extra Combat Power card of your unit's suit. It is \
face up even for an attacker.
- **BO-24** (S, R) A unit cannot Rout while a Royal of its suit is on the battlefield. We count \
only its owner's Royals.
- **BO-25** (R) The helping Royal is fixed when the attack is named, and no Royal helps itself. A \
unit that a Jack swaps out joins your hand, and can be laid as Combat Power at once; the card \
swapped in may be a Royal. Each side's Jack comes right before its own Combat Power, so the \
attacker's is first. A Queen works after a win, a loss or a tie, only on your own cards, and \
only once damage has taken its card. The King's card is in addition to the advantage's, making \
three at most. A Royal cannot Rout either.

## Arrows

- **BO-26** (S) If you have Archers, then once in your turn, before or after the attack, you may \
swap an enemy unit for a card of the same suit from your hand. When the target is worth more than \
your Archers, your card may be worth at most {arrow_range} less than the target. Royals give no \
help or protection here.
- **BO-27** (R) Only Archers in your line count, the best of them if you have several, and they \
reach every lane. The target joins your hand. Royals count as 10, whether they shoot, are shot or \
are given. You may also give an equal or higher card. An arrow earns no point, allows no answer, \
and cannot follow a Move or a Regroup.

## The end

- **BO-28** (S) Whoever first has {points} wins. When the draw pile runs out, the discards are \
shuffled to make a new one. Discards and taken units are kept face down.
- **BO-29** (R) The winning point ends the game on the spot, even if the defender scores it. The \
reshuffle waits until somebody needs a card. Players may see the size of each pile, the points, \
and a log of the cards that were shown.
- **BO-30** (H) No game outlasts {turn_limit} turns, counting both players'. After the last, more \
points win, and equal points draw.
"""
