"""The party: what it shares along the top, and a card for each character."""

from referee_screen.model.clock import Timer
from referee_screen.model.party import Character, Hunger, Light, Party
from referee_screen.ui.commands.command import Commands
from referee_screen.ui.desk import Desk
from referee_screen.ui.panels.character_card import CharacterCard
from referee_screen.ui.panels.panel import Panel
from referee_screen.ui.panels.supplies import Supplies
from referee_screen.ui.widgets.basics import STRETCH, column, empty
from referee_screen.ui.widgets.flow import Flow


class PartyPanel(Panel):
    watches = (Character, Party, Hunger, Light, Timer)

    def __init__(self, desk: Desk, commands: Commands) -> None:
        super().__init__(desk)
        self.setMinimumWidth(300)
        self.supplies = Supplies(desk, commands)
        self.cards: dict[int, CharacterCard] = {}
        self._flow = Flow(across=6, down=6)
        self._add = commands.button("add-character", "", glyph="user-plus", look="flat")
        self._order: list[int] | None = None
        self.lay_out(column(self.supplies, self._flow, STRETCH, gap=6))

    def refresh(self) -> None:
        self.supplies.refresh()
        characters = sorted(self.campaign.all(Character), key=lambda character: character.dead)
        if [character.id for character in characters] != self._order:
            self._deal(characters)
        for character in characters:
            self.cards[character.id].show_character(character)

    def _deal(self, characters: list[Character]) -> None:
        self._order = [character.id for character in characters]
        self._flow.removeWidget(self._add)
        empty(self._flow)
        self.cards = {character.id: CharacterCard(self.desk, character) for character in characters}
        for widget in (*self.cards.values(), self._add):
            self._flow.addWidget(widget)
        self._add.say("" if characters else "Add the first character")
