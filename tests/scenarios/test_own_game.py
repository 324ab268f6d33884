"""An evening of a referee's own B/X game: their monsters, table and dungeon, real dice, and no mouse."""

from PySide6.QtWidgets import QApplication

from referee_screen.engine import new
from referee_screen.model.encounters.encounter import Fate
from referee_screen.model.world.doors import TrapState
from tests.support.hands import Hands

MONSTERS = """\
Goblin: AC 6 [13], HD 1-1 (3hp), Att 1 × spear (1d6), THAC0 19 [0], MV 60' (20'), ML 7, XP 5, NA 2d4

Ghoul: AC 6 [13], HD 2* (9hp), Att 2 × claw (1d3), 1 × bite (1d4), THAC0 18 [+1], MV 90' (30'), ML 9, XP 25, NA 1d6
"""
WANDERING = """\
## Wandering monsters

| d6 | Encounter |
|---|---|
| 1-4 | 1d4 goblins |
| 5-6 | 1 ghoul |
"""
KEY = """\
# The Cellars of Harrow Mill

## 1. Cellar stairs
A stuck door leads to room 3.

## 2. Larder
The ghoul sleeps here.

## 3. Guard room
3 goblins play at dice. A door north leads to room 5.

## 4. Well
Cold water.

## 5. Long hall
**Pit trap:** 10' deep, 1d6 damage, save vs. paralysis to jump clear.

A chest holds 400 gp and a garnet worth 100 gp.
"""


class Keyboard(Hands):
    def paste(self, text):
        QApplication.clipboard().setText(text)
        self.press("Ctrl+V")
        self.referee.qtbot.waitUntil(lambda: self.dialog is not None and self.dialog.confirm.isEnabled())
        self.settle()
        self.press("Return")

    def command(self, words):
        self.press("Ctrl+K")
        self.type(words)
        self.press("Return")

    def rolls(self, *asked):
        """Types the dice for each of these pairs of a question's words and a total, and 6s for the wandering die."""
        for words, total in (*asked, ("", None)):
            while (question := self.referee.campaign.question) and question.slot.label == "Wandering die":
                self.type("6")
            if total is None:
                assert question is None
                return
            assert words in question.slot.label
            has_field = self.referee.table.now.total is not None
            self.type(str(total))
            if has_field:
                self.press("Return")

    def reach(self, words, key="Tab", most=4):
        """Presses a key until the button with these words has the keyboard, and then presses that."""
        passed = []
        while words not in passed and len(passed) < most:
            self.press(key)
            passed.append(getattr(QApplication.focusWidget(), "text", str)().strip())
        assert words in passed
        self.press("Space")


def test_an_evening_of_ones_own_game_needs_only_the_keyboard(referee, monkeypatch):
    monkeypatch.setattr(new.secrets, "randbelow", lambda _: 4)
    keys = Keyboard(referee.start())
    keys.press("Down", "Tab", "Space", "Tab")
    keys.type("Brom, Wren")
    keys.press("Tab", "End", "Tab", "Space", "Return")
    campaign = referee.campaign
    assert (campaign.rules.game.name, campaign.setup.blank) == ("B/X and its clones", True)

    keys.command("open a character sheet")
    keys.press("Return", "Tab")
    keys.type("Fighter")
    for value in ("1", "0", "8", "8", "4"):
        keys.press("Tab")
        keys.type(value)
    keys.press("PgDown", "Tab")
    keys.type("Thief")
    keys.press("F5")  # a window's key works from the sheet, and what was half typed is kept
    brom, wren = campaign.people
    assert (brom.character_class, brom.hp, brom.armour_class, wren.character_class) == ("Fighter", 8, 15, "Thief")

    keys.paste(MONSTERS)
    keys.paste(WANDERING)
    keys.press("F5")
    keys.paste(KEY)
    keys.command("I roll these myself usual")
    keys.press("U", "Return")
    keys.rolls()
    keys.press("Down")
    assert "Ghoul" in referee.reads(referee.table.room)
    keys.press("Up", "O", "Tab", "L", "Return")  # room 3 is proposed, since the key of room 1 names it
    keys.rolls(("Wren", 2))
    assert "They hear 3 Goblins" in referee.now
    keys.press("O", "Tab", "F", "Return")
    keys.rolls(("Brom", 5))
    assert campaign.structure.alerted == (3,)

    keys.press("O", "Return")
    keys.rolls(("Distance", 3), ("Surprise", 3), ("Reaction", 3))
    assert "30 ft away" in referee.now
    keys.press("I")
    keys.rolls(("the party", 6), ("the foes", 1))
    aimed_at = referee.table.controller.attention.target(campaign)
    keys.press("Right", "Down", "Y")
    keys.type("7")
    keys.press("Return")
    keys.rolls(("Morale", 7))
    slain = [foe.id for foe in campaign.encounter.foes if foe.fate is Fate.DEAD]
    assert len(slain) == 1 and aimed_at not in slain
    keys.press("Y", "Return")
    keys.rolls(("Wren’s attack", 2))
    keys.command("check morale")
    keys.rolls(("Morale", 8))
    keys.press("Return")
    keys.rolls()
    assert campaign.encounter is None

    keys.press("O", "5", "Return")
    keys.rolls()
    keys.reach("Spring")
    keys.rolls(("Brom’s Paralysis save", 13), ("Damage", 5))
    assert (campaign.people[0].hp, campaign.structure.room(5).trap.state) == (3, TrapState.SPRUNG)
    keys.reach("Take", "F8", most=2)
    keys.press("Shift+L", "Down")  # the button has gone, and has given the keys back
    assert [one.name for one in referee.table.centre.currentWidget().tree.selected_lines()] == ["A garnet"]
    keys.press("Shift+L", "U")
    keys.rolls()
    keys.press("Shift+B")
    keys.reach("Sell", most=2)
    before = [one.xp for one in campaign.people]
    keys.press("Space")  # the next thing to do has the keyboard
    gained = [one.xp - xp for one, xp in zip(campaign.people, before, strict=True)]
    assert gained == [250, 250]
    assert [one.coin for one in campaign.people] == [250, 250]

    keys.press("Shift+B", "1")
    keys.rolls(("Wandering monsters", 6), ("Distance", 4), ("Surprise", 3), ("Reaction", 3))
    keys.press("I")
    keys.rolls(("the party", 1), ("the foes", 6))
    for _ in range(3):  # two claws and a bite
        assert campaign.encounter.acted == ()
        keys.press("Y", "Return")
        keys.rolls(("Ghoul’s attack", 1))
    assert "(Bite)" in campaign.encounter.last_blow
