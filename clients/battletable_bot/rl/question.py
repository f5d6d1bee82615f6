"""One decision, put to a policy as a series of small actions."""

from collections.abc import Callable
from typing import Any, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import NDArray

from battletable.v1.update_pb2 import Prompt, PromptOption
from battletable_bot.rl.encoding import Features, find_encoding
from battletable_bot.view import View

Observation: TypeAlias = dict[str, NDArray[Any]]

#: No number of an observation is higher. Only odd house rules reach it.
HIGHEST = 10


class Question:
    """Narrows a seat's moves down, an action at a time. It reads nothing but the seat's view."""

    def __init__(self, view: View) -> None:
        self._decision = decision = view._decision
        self._encoding = encoding = find_encoding(decision.game.id)
        #: The moves still possible, each with the actions that it still needs.
        self._left = {move: encoding.actions_of(move, decision.view) for move in decision.moves}
        self._taken: list[int] = []
        self._position: NDArray[np.float32] | None = None

    def observation(self) -> Observation:
        encoding, decision = self._encoding, self._decision
        if self._position is None:
            self._position = np.zeros(encoding.features.size, np.float32)
            features = Features(encoding.features, self._position)
            encoding.write(decision.view, decision.history, features)
        numbers = np.minimum(self._position, np.float32(HIGHEST))
        Features(encoding.features, numbers).count("actions_taken", self._taken)
        mask = np.zeros(encoding.actions.size, np.int8)
        mask[list(self._legal())] = 1
        return {"observation": numbers, "action_mask": mask}

    def take(self, action: SupportsIndex) -> int | None:
        """The move, once only one is left. Actions that leave no choice are taken unasked."""
        index = int(action)
        if index not in self._legal():
            raise ValueError(f"Action {index} is masked. Legal now: {sorted(self._legal())}.")
        self._narrow(index)
        if len(self._left) == 1:
            return next(iter(self._left))
        while len(legal := self._legal()) == 1:
            self._narrow(legal.pop())
        return None

    def _legal(self) -> set[int]:
        return {actions[0] for actions in self._left.values()}

    def _narrow(self, action: int) -> None:
        self._taken.append(action)
        self._left = {move: rest[1:] for move, rest in self._left.items() if rest[0] == action}


def observe(view: View) -> Observation:
    """What the environment would show the view's seat, before the first action of its move."""
    return Question(view).observation()


def choose_with(
    policy: Callable[[Observation], SupportsIndex], view: View, prompt: Prompt
) -> PromptOption:
    """Ask the policy for actions, as the environment would, until they make up an option."""
    question, move = Question(view), None
    while move is None:
        move = question.take(policy(question.observation()))
    read_move = view._decision.game.read_move
    return next(option for option in prompt.options if read_move(option) == move)
