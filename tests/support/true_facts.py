"""All that a contrast could truly say of a move, read from a game in which it was really made."""

from itertools import combinations, product

from battletable_coach.red_cliffs.reasons import acting
from battletable_coach.red_cliffs.worth import prospect
from battletable_games.battle_of import notation as battle_notation
from battletable_games.battle_of.engine import moves as battle_moves
from battletable_games.battle_of.engine import units
from battletable_games.battle_of.engine.cards import NO_CARD, rank_of, set_of, suit_of
from battletable_games.battle_of.engine.view import Phase as BattlePhase
from battletable_games.chance_sources import SeededChance
from battletable_games.red_cliffs.engine import events, moves
from battletable_games.red_cliffs.engine.cards import EVENT, face_of, is_wild
from battletable_games.red_cliffs.engine.scoring import score_lines
from battletable_games.red_cliffs.engine.sets import is_set
from battletable_games.red_cliffs.engine.view import Phase
from battletable_games.red_cliffs.engine.worlds import unseen_cards
from battletable_games.red_cliffs.notation import format_card, format_cards
from battletable_games.state import events_for

#: What follows these is not the player's doing.
_ENDINGS = (battle_moves.COMMIT, battle_moves.ROUT, battle_moves.DONE)


class CliffsMove:
    def __init__(self, state, seat, series):
        (self.move,) = series
        self.seat, self.before, self.kind = seat, state.view(seat), moves.kind_of(self.move)
        state, chance, told = state.copy(), SeededChance(0), []
        if self.kind not in (moves.NO_PENG, moves.END_TURN, moves.RAID):
            told = state.play(seat, self.move, chance)
        if self.kind == moves.PENG:
            while not state.can_advance():
                state.play(state.owing()[0], moves.NO_PENG, chance)
            told = state.proceed(chance)
        self.state, self.view = state, state.view(seat)
        self.hand, self.scored = list(self.view.hand), self.view.score_cards[seat]
        told = events_for(seat, told)
        #: The Event, or the round's end, took cards that the player could not have counted on.
        self.is_upset = self.view.phase is Phase.ROUND_END or any(
            isinstance(event, events.EventResolved) for event in told
        )
        for event in () if self.is_upset else told:
            if isinstance(event, events.Drew) and event.seat == seat:
                for card in event.cards:
                    self.hand.remove(card)
        self.tops = {name: p[-1] for name, p in zip("BC", self.view.piles[1:], strict=True) if p}
        self.wilds = sum(map(is_wild, self.hand))

    def adds(self, seat, card):
        def points(cards):
            lines = score_lines(cards, self.view.rules)
            return sum(line.points for line in lines) + self.view.powers_of(seat).bonus(len(cards))

        return points([*self.view.score_cards[seat], card]) - points(self.view.score_cards[seat])

    def total(self, seat):
        side = [
            s for s in range(self.view.seats) if self.state.side_of(s) == self.state.side_of(seat)
        ]
        return self.view.scores[side[0]] + sum(map(self.view.worth_of, side))

    def sets(self):
        """Each with its kind, its pile and its points."""
        powers, hand = self.view.powers_of(self.seat), sorted(self.hand)
        goes_on = self.view.active_seat == self.seat and self.kind != moves.END_TURN
        goes_on &= self.view.sets_made < powers.sets_per_turn and self.kind != moves.DISCARD
        found = [
            (cards, "set", "") for cards in combinations(hand, 3) if is_set(powers.sets, *cards)
        ]
        for (pile, top), pair in product(self.tops.items(), combinations(hand, 2)):
            if is_set(powers.sets if goes_on else powers.pengs, *pair, top):
                found.append(((*pair, top), "set" if goes_on else "Peng", pile))
        return {(*each, max(self.adds(self.seat, card) for card in each[0])) for each in found}

    def truths(self, rival):
        view, before, seat = self.view, self.before, self.seat
        gain, total = view.worth_of(seat) - before.worth_of(seat), self.total(seat)
        is_final = not (self.kind == moves.PLAY_ZERO and self.sets())
        yield f"scores {gain:+}" if gain else "scores nothing yet"
        if len(self.scored) > len(before.score_cards[seat]):
            yield f"makes score card {len(self.scored)} of 6"
            yield f"gets {prospect(before, moves.kept_of(self.move)).lower().split(' or ')[0]}"
        elif is_final and len(rival.scored) > len(self.scored):
            yield "passes up a score card"
        side = ("you", "you and your partner", "your team")[view.seats // view.sides - 1]
        for level in (*view.rules.levels, view.target):
            if rival.total(seat) < level <= total:
                name = "the target," if level == view.target else "level"
                yield f"takes {side} to {name} {level}"
            if is_final and total < level <= rival.total(seat):
                yield f"leaves {side} {level - total} short of {level}"
        lead = total - max(self.total(s) for s in range(view.sides) if s != seat % view.sides)
        lap = "brings on the last lap" if len(self.scored) >= 5 else "keeps the round going"
        if is_final:
            yield f"{lap}, with {side} {abs(lead)} {'ahead' if lead > 0 else 'behind'}"
        yield from self._of_sets(rival)
        yield from self._of_the_hand(rival)
        yield from self._of_others(rival)

    def _of_sets(self, rival):
        for cards, kind, pile, points in self.sets():
            left = f"{format_card(cards[-1])} on {pile}" if pile else format_cards(cards)
            use = "your next set" if kind == "set" else "a Peng of yours"
            yield f"leaves {left} for {use}" + (f", worth {points:+}" if points else "")
        for cards, kind, pile, _ in rival.sets() - self.sets():
            yield "leaves a poorer next set"
            yield f"gives up the {kind} {format_cards(cards)}"
            if pile and self.view.piles["ABC".index(pile)][-2:-1] == cards[-1:]:
                yield f"covers {format_card(cards[-1])}, which completes your next set"

    def _of_the_hand(self, rival):
        held = sum(map(is_wild, self.before.hand))
        if self.wilds < held:
            yield "spends a wild card"
        if self.wilds > rival.wilds:
            yield "saves a wild card" if rival.wilds < held else "gains a wild card"
        yield f"keeps {len(self.hand)} in hand"
        table = self.view.powers_of(self.seat).sets
        pairs = list(combinations([card for card in self.hand if not is_wild(card)], 2))
        unseen = [c for c in unseen_cards(self.before) if c != EVENT and not is_wild(c)]
        outs = sum(any(is_set(table, *pair, card) for pair in pairs) for card in unseen)
        yield f"can make a set with {outs} of the unseen cards"
        adds = {card: self.adds(self.seat, card) for card in self.hand if len(self.scored) < 6}
        yield from (f"holds {format_card(card)}, which would add {n}" for card, n in adds.items())
        if not any(adds.values()):
            yield "holds no card that would add points"

    def _of_others(self, rival):
        view, seat, card = self.view, self.seat, moves.card_of(self.move)
        takers = [("the next player", (seat + 1) % view.seats)]
        for other in range(view.seats):
            if other != seat and self.state.side_of(other) == self.state.side_of(seat):
                takers += [("your partner", other), ("a partner", other)]
        for (who, other), top in product(takers, {*self.tops.values(), *rival.tops.values()}):
            verb = "offers" if top in self.tops.values() else "denies"
            yield f"{verb} {who} {format_card(top)}, worth {self.adds(other, top):+} to them"
        if self.kind in (moves.DISCARD, moves.PLACE):
            alike = [face_of(other) for other in unseen_cards(self.before)].count(face_of(card))
            yield f"risks a Peng, with {alike or 'none'} like it unseen"
        elif self.kind in (moves.PLAY_ZERO, moves.BEAUTY):
            yield acting(self.before, card)
        elif self.kind == moves.RAID:
            victim = moves.victim_of(self.move)
            count = len(view.score_cards[victim])
            yield f"hits a side that stands at {self.total(victim)}"
            yield f"hits a player with {count} score card{'s' * (count != 1)}"


class BattleMove:
    """An attack or a Jack is followed by the strongest Combat Power that the rules offer."""

    def __init__(self, state, seat, series):
        self.seat, self.before, self.is_upset = seat, state.view(seat), False
        self.kind = battle_moves.kind_of(series[0])
        self.state = state = state.copy()
        self.drawn = set()
        for move in series:
            if battle_moves.kind_of(move) not in _ENDINGS:
                state = self._made(state, move)
        options = [state]
        if self.kind in (battle_moves.ATTACK, battle_moves.EXCHANGE):
            options = list(self._laid(state))
        self.views = [each.view(seat) for each in options]
        if self.kind in (battle_moves.ATTACK, battle_moves.EXCHANGE):
            best = max(map(self._total, self.views))
            self.views = [view for view in self.views if self._total(view) == best]

    def _made(self, state, move):
        state = state.copy()
        for event in events_for(self.seat, state.play(self.seat, move, SeededChance(0))):
            if type(event).__name__ == "Drew" and event.seat == self.seat:
                self.drawn |= set(event.cards)
        return state

    def _laid(self, state):
        yield state
        for move in state.moves(self.seat):
            if battle_moves.kind_of(move) in (battle_moves.ADD_POWER, battle_moves.ADD_KING_CARD):
                yield from self._laid(self._made(state, move))

    def _total(self, view):
        fighter = view.fighters()[0]
        return units.total(fighter.unit, set_of(fighter.power), view.rules)

    def truths(self, rival):
        for view, other in product(self.views, rival.views):
            yield from self._of_cards(view, set(other.hand) - rival.drawn)
            yield from self._of_lines(view, other)
            if view.attacker and self.before.phase is not BattlePhase.QUEEN:
                yield from self._of_the_fight(view)

    def _of_cards(self, view, rivals):
        hand, held = set(view.hand) - self.drawn, self.before.hand
        for card in hand ^ rivals:
            name = battle_notation.format_card(card)
            if card not in held:
                yield f"{'takes' if card in hand else 'does not take'} {name} into your hand"
            elif units.worth(card, view.rules) < 5:
                yield f"keeps the weak {name}" if card in hand else f"gets rid of {name}"
            else:
                yield f"saves {name}" if card in hand else f"spends {name}"

    def _of_lines(self, view, other):
        def strength(view, seat):
            line = view.armies[seat].units
            return sum(units.worth(unit, view.rules) for unit in line if unit != NO_CARD)

        seat, name = self.seat, battle_notation.format_card
        yield f"has a line worth {strength(view, seat)}"
        drop = strength(self.before, 1 - seat) - strength(view, 1 - seat)
        yield f"{'weakens' if drop > 0 else 'strengthens'} their line by {abs(drop)}"
        if NO_CARD in view.armies[seat].units:
            yield from (f"makes room for {name(card)} in the line" for card in view.hand)
        for side, whose in ((seat, ""), (1 - seat, "their ")):
            (edges, helps), (rival_edges, rival_helps) = (_pairs(v, side) for v in (view, other))
            yield from (f"lets {whose}{a} attack {b} with advantage" for a, b in edges)
            verb = "avoids" if whose else "misses"
            yield from (
                f"{verb} the advantage of {whose}{a} over {b}" for a, b in rival_edges - edges
            )
            has, lacks = ("leaves their", "stops their") if whose else ("has", "does not have")
            yield from (f"{has} {a} helping {b}" for a, b in helps)
            yield from (f"{lacks} {a} helping {b}" for a, b in rival_helps - helps)

    def _of_the_fight(self, view):
        (own, foe), name = view.fighters(), battle_notation.format_card
        total, theirs = self._total(view), self._their_total()
        if self.kind == battle_moves.ROUT:
            yield "gives up the point"
        yield f"reaches {total}"
        for least, most in product(range(theirs + 1), range(theirs, 80)):
            yield f"reaches {total} against {least} to {most}".replace(f"{most} to ", "")
        if total > theirs:
            yield f"is sure to win with {total}"
        yield f"goes for {name(foe.unit)}, worth {units.worth(foe.unit, view.rules)}"
        for royal, unit in _pairs(view, 1 - self.seat)[1]:
            if royal == name(foe.unit):
                yield f"goes for {royal}, which helps {unit}"
        for whose, unit in (("your", own.unit), ("their", foe.unit)):
            lower = [
                c for c in own.power if suit_of(c) == suit_of(unit) and rank_of(c) < rank_of(unit)
            ]
            if lower:
                yield f"may damage {whose} {name(unit)} to {name(max(lower, key=rank_of))}"
            if not lower or view.rules.damage_from.name == "DISCARD":
                yield f"lays no card that damages {whose} {name(unit)}"

    def _their_total(self):
        """What the enemy has really laid; or, if it has yet to, could reach with its best card."""
        enemy, foe = self.state.view(1 - self.seat), self.views[0].fighters()[1]
        if self.before.phase is BattlePhase.DEFEND:
            return self._total(enemy)
        best = max((units.worth(card, enemy.rules) for card in enemy.hand), default=0)
        return units.worth(foe.unit, enemy.rules) + best


def _pairs(view, seat):
    """By name: each unit with an enemy that it has the advantage over; each Royal and its unit."""
    name, line, enemy = (
        battle_notation.format_card,
        view.armies[seat].units,
        view.armies[1 - seat].units,
    )
    edges = {
        (name(unit), name(foe))
        for (lane, unit), (target, foe) in product(enumerate(line), enumerate(enemy))
        if NO_CARD not in (unit, foe)
        if units.reaches(unit, lane, target) and units.has_advantage(unit, foe)
    }
    helps = {(units.helping_royal(unit, set_of(line)), unit) for unit in line if unit != NO_CARD}
    return edges, {(name(royal), name(unit)) for royal, unit in helps if royal != NO_CARD}


MADE = {"red-cliffs": CliffsMove, "battle-of": BattleMove}
