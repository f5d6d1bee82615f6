"""Learns a game by playing itself, with NumPy alone, and then plays it as a bot.

    python learner.py --game battle-of
    battletable arena --game battle-of --players learner.py,random

The method is actor-critic with generalized advantage estimation, on one hidden layer.
"""

import argparse
from collections import defaultdict
from functools import cache
from pathlib import Path

import numpy as np

from battletable_bot import Prompt, PromptOption, View, rl

HIDDEN = 64
STEP_SIZE = 0.001
TRACE = 0.9  # How far back a surprise is credited: the lambda of the estimate.
DISCOUNT = 0.995
rng = np.random.default_rng(0)


def weights_file(game):
    return Path(__file__).with_name(f"{game}.npz")


def new_network(inputs, actions):
    """The last output is the position's value. Those before it score the actions."""
    return {
        "first": rng.normal(0, 0.05, (inputs, HIDDEN)).astype(np.float32),
        "second": np.zeros((HIDDEN, actions + 1), np.float32),
        "bias": np.zeros(actions + 1, np.float32),
    }


def forward(network, numbers, masks):
    """For one observation or a batch: the hidden layer, each action's chance, and the value."""
    hidden = np.maximum(numbers @ network["first"], 0)
    outputs = hidden @ network["second"] + network["bias"]
    scores = np.where(masks, outputs[..., :-1], -np.inf)
    chances = np.exp(scores - scores.max(-1, keepdims=True))
    return hidden, chances / chances.sum(-1, keepdims=True), outputs[..., -1]


def play_game(env, network):
    """Each step of each seat, with how much better than expected things went after it."""
    env.reset()
    steps, samples = defaultdict(list), []
    for agent in env.agent_iter():
        seen, reward, over, _, _ = env.last()
        if over:
            advantage, later = 0.0, reward
            for numbers, mask, action, value in reversed(steps[agent]):
                advantage = DISCOUNT * (later + TRACE * advantage) - value
                later = value
                samples.append((numbers, mask, action, advantage))
            env.step(None)
        else:
            _, chances, value = forward(network, seen["observation"], seen["action_mask"])
            totals = chances.cumsum()
            action = totals.searchsorted((1 - rng.random()) * totals[-1])
            steps[agent].append((seen["observation"], seen["action_mask"], action, value))
            env.step(action)
    return samples


def gradients(network, samples):
    numbers, masks, actions, advantages = map(np.array, zip(*samples, strict=True))
    hidden, chances, _ = forward(network, numbers, masks)
    by_score = -chances
    by_score[np.arange(len(actions)), actions] += 1
    by_score *= ((advantages - advantages.mean()) / (advantages.std() + 1e-6))[:, None]
    by_output = np.column_stack([by_score, advantages]).astype(np.float32) / len(actions)
    by_hidden = by_output @ network["second"].T * (hidden > 0)
    return {
        "first": numbers.T @ by_hidden,
        "second": hidden.T @ by_output,
        "bias": by_output.sum(0),
    }


def train(game, games):
    env = rl.env(game, seats=2)
    env.reset(seed=0)
    space = env.observation_space("seat_0")
    network = new_network(space["observation"].shape[0], space["action_mask"].shape[0])
    squares = dict.fromkeys(network, 0.0)
    for number in range(1, games + 1):
        for name, gradient in gradients(network, play_game(env, network)).items():
            # RMSProp: each weight moves at its own scale, so rare cards are learned too.
            squares[name] += (gradient**2 - squares[name]) / min(number, 100)
            network[name] += STEP_SIZE * gradient / (np.sqrt(squares[name]) + 1e-6)
        if number % 100 == 0 or number == games:
            np.savez(weights_file(game), **network)
            print(f"{number} of {games} games, saved to {weights_file(game)}", flush=True)


@cache
def trained(game):
    return dict(np.load(weights_file(game)))


def choose(view: View, prompt: Prompt) -> PromptOption:
    def policy(seen):
        return forward(trained(view.game), seen["observation"], seen["action_mask"])[1].argmax()

    return rl.choose_with(policy, view, prompt)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--game", default="red-cliffs")
    parser.add_argument("--games", type=int, default=2000)
    train(**vars(parser.parse_args()))
