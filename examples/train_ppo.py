"""Trains a policy against `random` on the starter decks, with sb3-contrib's MaskablePPO.

    pip install ".[example]"
    python examples/train_ppo.py --curve curve.png

One small network scores each option from its row and the rows that it links to, so the same
weights play any deck.
"""

import time
from typing import Any

import click
import numpy as np
import torch
from gymnasium import spaces
from matplotlib.figure import Figure
from sb3_contrib import MaskablePPO
from sb3_contrib.common.maskable.policies import MaskableActorCriticPolicy
from scipy.stats import binomtest
from stable_baselines3.common.env_util import make_vec_env
from stable_baselines3.common.torch_layers import BaseFeaturesExtractor
from torch import Tensor, nn

from apnap.learn import COLUMNS, GymEnv, VectorEnv

ENV = {"opponent": "random", "max_objects": 40, "max_options": 12, "max_steps": 1000}
WIDTH = 96
YOURS, IN_PLAY, IN_HAND = map(COLUMNS["objects"].index, ("yours", "in_battlefield", "in_hand"))


def squash(numbers: Tensor) -> Tensor:
    return numbers.sign() * numbers.abs().log1p()


class OptionScorer(BaseFeaturesExtractor):
    """Gives a score for each row of options, and then the value of the position."""

    def __init__(self, space: spaces.Dict) -> None:
        super().__init__(space, ENV["max_options"] + 1)
        size = {name: len(columns) for name, columns in COLUMNS.items()}
        self.position = nn.Linear(size["game"] + 2 * size["players"] + 3 * size["objects"], WIDTH)
        self.option = nn.Linear(size["options"] + size["option_links"] * size["objects"], WIDTH)
        self.score = nn.Sequential(
            nn.ReLU(), nn.Linear(WIDTH, WIDTH), nn.ReLU(), nn.Linear(WIDTH, 1)
        )
        self.value = nn.Sequential(
            nn.ReLU(), nn.Linear(WIDTH, WIDTH), nn.ReLU(), nn.Linear(WIDTH, 1)
        )

    def forward(self, observation: dict[str, Tensor]) -> Tensor:
        objects, mask = observation["objects"], observation["action_mask"]
        yours, in_play, in_hand = objects[..., YOURS], objects[..., IN_PLAY], objects[..., IN_HAND]
        groups = torch.stack([yours * in_play, (1 - yours) * in_play, yours * in_hand], dim=1)
        parts = [observation["game"], observation["players"], groups @ objects]
        position = self.position(squash(torch.cat([part.flatten(1) for part in parts], dim=1)))

        game, row = mask.nonzero(as_tuple=True)  # Most rows are padding, and are skipped.
        links = observation["option_links"][game, row].long()
        linked = objects[game[:, None], links] * (links >= 0)[..., None]
        option = self.option(
            squash(torch.cat([observation["options"][game, row], linked.flatten(1)], 1))
        )
        scores = torch.zeros_like(mask)
        scores[game, row] = self.score(option + position[game])[:, 0]
        return torch.cat([scores, self.value(position)], dim=1)


class Policy(MaskableActorCriticPolicy):
    """Takes the scorer's outputs as they are, in place of the usual linear heads."""

    def __init__(self, *args: Any, **options: Any) -> None:
        own = {"features_extractor_class": OptionScorer, "net_arch": [], "ortho_init": False}
        super().__init__(*args, **options | own)
        rows = torch.eye(self.features_dim)
        for head, weight in ((self.action_net, rows[:-1]), (self.value_net, rows[-1:])):
            head.requires_grad_(False).weight.copy_(weight)
            head.bias.zero_()


def evaluate(model: MaskablePPO, games: int, seed: int) -> str:
    """Each environment plays as many games as the others, so that short games count no more."""
    count = np.gcd(games, 100)
    env = VectorEnv(count, **ENV)
    observation, _ = env.reset(seed=seed)
    left, wins = np.full(count, games // count), 0
    while left.any():
        actions, _ = model.predict(observation, action_masks=observation["action_mask"])
        observation, rewards, terminated, truncated, _ = env.step(actions)
        counted = (terminated | truncated) & (left > 0)
        wins += int((rewards[counted] > 0).sum())
        left -= counted
    low, high = binomtest(wins, games).proportion_ci(method="wilson")
    return f"wins {wins / games:.1%} of {games:,} games (95% interval {low:.1%} to {high:.1%})"


def draw_curve(results: list[tuple[int, bool]], path: str) -> None:
    steps, wins = np.array(results).T
    parts = np.array_split(np.arange(len(wins)), max(len(wins) // 200, 1))
    figure = Figure(figsize=(6, 3), layout="constrained")
    axes = figure.subplots()
    axes.plot([steps[part].mean() for part in parts], [100 * wins[part].mean() for part in parts])
    axes.set(xlabel="Steps", ylabel="Training games won (%)", ylim=(0, 100), xlim=(0, None))
    axes.grid(alpha=0.3)
    figure.savefig(path, metadata={"Date": None} if path.endswith(".svg") else None)


@click.command(help=__doc__)
@click.option("--steps", default=400_000, show_default=True, help="Of training.")
@click.option("--games", default=1000, show_default=True, help="Of each evaluation.")
@click.option("--seed", default=0, show_default=True)
@click.option("--curve", metavar="FILE", help="Draw the share of training games won.")
def main(steps: int, games: int, seed: int, curve: str | None) -> None:
    torch.set_num_threads(1)  # The network is too small to gain from more.
    envs = make_vec_env(lambda: GymEnv(**ENV), n_envs=32, seed=seed)
    model = MaskablePPO(
        Policy,
        envs,
        n_steps=min(128, -(-steps // envs.num_envs)),
        batch_size=256,
        n_epochs=2,
        learning_rate=lambda remaining: 1e-3 * remaining,
        gamma=0.995,
        gae_lambda=0.9,
        ent_coef=0.005,
        seed=seed,
        device="cpu",
    )
    fresh = seed + 1_000_000  # No training game has a seed from here on.
    click.echo(f"Untrained, it {evaluate(model, games, fresh)}")

    results: list[tuple[int, bool]] = []

    def note_results(step: dict[str, Any], _: dict[str, Any]) -> bool:
        ended = step["rewards"][step["dones"]]
        results.extend((model.num_timesteps, reward == 1) for reward in ended)
        return True

    started = time.process_time()
    model.learn(steps, callback=note_results)
    click.echo(
        f"{model.num_timesteps:,} steps took {time.process_time() - started:.0f} CPU seconds"
    )
    click.echo(f"Trained, it {evaluate(model, games, fresh)}")
    if curve and results:
        draw_curve(results, curve)


if __name__ == "__main__":
    main()
