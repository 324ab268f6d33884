"""What the groups of play commands share: each sends an action, or opens the small form that will."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from PySide6.QtWidgets import QMainWindow, QWidget

from referee_screen.rules.core.action import Action
from referee_screen.rules.referee import house_rules
from referee_screen.ui.core.command import Command, Only, Scope
from referee_screen.ui.core.controller import CampaignController


class CommandGroup:
    def __init__(self, controller: CampaignController, window: QMainWindow) -> None:
        self._controller, self._window, self._campaign = controller, window, controller.campaign
        self._anyone = Only("once the party has a character", lambda: self._campaign.people)

    def commands(self) -> Iterator[Command]:
        """Those with a plain key work only in play, so that a stray key in Prep cannot move the game on."""
        return (
            replace(command, scope=Scope.PLAY) if command.keys and not command.keys[0].startswith("Ctrl") else command
            for command in self._commands()
        )

    def _commands(self) -> Iterator[Command]:
        raise NotImplementedError

    def _sends(self, make: Callable[[], Action]) -> Callable[[], None]:
        return lambda: self._controller.do(make())

    def _opens(self, form: Callable[[], Callable[[CampaignController, QWidget], object]]) -> Callable[[], object]:
        """The form is named inside a lambda, so that it is not imported until it is opened."""
        return lambda: form()(self._controller, self._window)

    def _option(self, menu: str, title: str, section: str, option: str, value: str) -> Command:
        return Command(
            f"{option}-{value}".replace("_", "-").replace(" ", "-"),
            title,
            menu,
            self._sends(lambda: house_rules.ChangeRule(section=section, option=option, value=str(value))),
            checked=lambda: bool(getattr(getattr(self._campaign.rules, section), option) == value),
        )
