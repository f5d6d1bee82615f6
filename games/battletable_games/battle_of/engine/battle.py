"""The game in play: hands each decision to the module of its phase."""

from mypy_extensions import i64

from battletable_games.battle_of.engine.aftermath import queen_moves, resolve, take_back
from battletable_games.battle_of.engine.arrows import shoot
from battletable_games.battle_of.engine.battlefield import Battlefield
from battletable_games.battle_of.engine.cards import NO_CARD, listed
from battletable_games.battle_of.engine.deployment import (
    deal,
    deploy,
    deploy_moves,
    is_deploying,
    open_battle,
)
from battletable_games.battle_of.engine.moves import (
    ADD_KING_CARD,
    ADD_POWER,
    ATTACK,
    COMMIT,
    DEPLOY,
    EXCHANGE,
    MOVE,
    REGROUP,
    REINFORCE,
    ROUT,
    SHOOT,
    TAKE_BACK,
    card_in,
    kind_of,
    lane_of,
    target_lane_of,
)
from battletable_games.battle_of.engine.skirmish import (
    add_king_card,
    add_power,
    commit,
    declare_attack,
    defend_moves,
    exchange,
    power_moves,
    rout,
)
from battletable_games.battle_of.engine.turn import (
    attack_moves,
    end_maneuver,
    maneuver_moves,
    move_unit,
    regroup,
    reinforce,
    reinforce_moves,
)
from battletable_games.battle_of.engine.view import BattleView, Phase
from battletable_games.battle_of.engine.viewing import view_for
from battletable_games.chance import Chance
from battletable_games.state import NOBODY, Pause


class Battle(Battlefield):
    def owing(self) -> list[int]:
        if self.phase is Phase.DEPLOY:
            return [seat for seat in range(2) if is_deploying(self, seat)]
        return [] if self.deciding_seat == NOBODY else [self.deciding_seat]

    def moves(self, seat: int) -> list[int]:
        if is_deploying(self, seat):
            return deploy_moves(self.army(seat))
        if self.deciding_seat == NOBODY or seat != self.deciding_seat:
            return []
        if self.phase is Phase.ATTACK:
            return attack_moves(self)
        if self.phase is Phase.POWER:
            return power_moves(self)
        if self.phase is Phase.DEFEND:
            return defend_moves(self)
        if self.phase is Phase.QUEEN:
            return queen_moves(self.fighter(seat))
        if self.phase is Phase.MANEUVER:
            return maneuver_moves(self)
        return reinforce_moves(self.army(seat))

    def is_interrupt(self, seat: int) -> bool:
        return self.in_skirmish() and seat != self.active_seat

    def apply(self, seat: int, move: int, chance: Chance) -> None:
        self.make(seat, move, chance)

    def make(self, seat: i64, move: i64, chance: Chance) -> None:
        """`apply`, with native integers."""
        kind, card = kind_of(move), card_in(move)
        if kind == ADD_POWER:
            add_power(self, seat, card)
        elif kind == ATTACK:
            declare_attack(self, lane_of(move), target_lane_of(move))
        elif kind == REINFORCE:
            reinforce(self, lane_of(move), card, chance)
        elif kind == COMMIT:
            commit(self, seat)
        elif kind == ROUT:
            rout(self)
        elif kind == SHOOT:
            shoot(self, target_lane_of(move), card)
        elif kind == REGROUP:
            regroup(self, lane_of(move), chance)
        elif kind == MOVE:
            move_unit(self, lane_of(move), target_lane_of(move), chance)
        elif kind == EXCHANGE:
            exchange(self, seat, card)
        elif kind == ADD_KING_CARD:
            add_king_card(self, card)
        elif kind == DEPLOY:
            deploy(self, seat, lane_of(move), card, chance)
        elif self.phase is Phase.QUEEN:
            take_back(self, seat, card if kind == TAKE_BACK else NO_CARD)
        else:
            end_maneuver(self, chance)

    def pause(self) -> Pause:
        if self.phase is Phase.START:
            return Pause.START
        return Pause.REVEAL if self.can_advance() else Pause.NONE

    def can_advance(self) -> bool:
        phase = self.phase
        return phase is Phase.REVEAL or phase is Phase.LINE_UP or phase is Phase.START

    def advance(self, chance: Chance) -> None:
        if self.phase is Phase.REVEAL:
            resolve(self)
        elif self.phase is Phase.LINE_UP:
            open_battle(self, chance)
        else:
            deal(self, chance)

    def is_over(self) -> bool:
        return self.phase is Phase.OVER

    def winners(self) -> list[int]:
        return [self.leader()] if self.is_over() and self.leader() != NOBODY else []

    def view(self, viewer: int) -> BattleView:
        return view_for(self, viewer)

    def copy(self) -> "Battle":
        twin = Battle(self.rules, self.draw_pile.copy())
        twin.enter(self.phase, self.deciding_seat)
        twin.turn = self.turn
        twin.active_seat = self.active_seat
        twin.armies = (self.armies[0].copy(), self.armies[1].copy())
        twin.discard_pile = self.discard_pile
        twin.taken = self.taken
        twin.attacker = self.attacker.copy()
        twin.defender = self.defender.copy()
        twin.routed = self.routed
        twin.shot = self.shot
        twin.moved = self.moved
        twin.regrouped = self.regrouped
        return twin

    def all_cards(self) -> list[int]:
        places = [self.discard_pile, self.taken, self.attacker.power, self.defender.power]
        for army in self.armies:
            places += [army.hand, army.units]
        return self.draw_pile + [card for cards in places for card in listed(cards)]
