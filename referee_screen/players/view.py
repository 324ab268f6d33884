"""All that the players' screen and the players' exports are given. What is unknown is absent, not covered."""

from dataclasses import dataclass

from referee_screen.hexes.scene import Scene


@dataclass(frozen=True)
class Countdown:
    name: str
    left: str


@dataclass(frozen=True)
class PlayerView:
    scene: Scene
    minute: int
    party: tuple[str, ...]
    where: str
    countdowns: tuple[Countdown, ...]
