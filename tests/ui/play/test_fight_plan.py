"""The fight on the plan, from the window."""

from PySide6.QtCore import QPointF, Qt
from PySide6.QtTest import QTest

from referee_screen.rules.fights.positions import positions
from tests.support.playing import fight, meet

LEFT = Qt.MouseButton.LeftButton


def test_tokens_are_dragged_and_clicked_and_whoever_is_up_has_each_attack_as_a_button(playing):
    playing.command("attacks target number")
    playing.rule("encounters", distance="30", surprises_from=7)
    playing.rule("combat", initiative="none")
    meet(playing, "Cave lion", "2", "AC 6, HD 9, Att 2 claws (1d4), 1 bite (1d8), ML 12")
    playing.press("I")
    page, brakka = fight(playing), playing.campaign.living[0].id
    plan, card = page.plan, page.card

    def squares():
        return positions(playing.campaign, playing.campaign.encounter)

    (x, y), start = squares()[brakka], plan.point_of_token(brakka).toPoint()
    end = plan.transform().map(QPointF(x + 4.5, y + 0.5)).toPoint()
    QTest.mousePress(plan, LEFT, pos=start)
    QTest.mouseMove(plan, end)
    assert plan.distance_dragged == "20 ft"
    QTest.mouseRelease(plan, LEFT, pos=end)
    playing.settle()
    assert (squares()[brakka], playing.engine.undo_name) == ((x + 4, y), "move Brakka")

    other = -3 - plan.target
    playing.click(plan, plan.point_of_token(other).toPoint())
    assert (card.name.text(), card.target.text().strip()) == ("Brakka", f"Cave lion {-other}")
    playing.click(plan, plan.point_of_token(other).toPoint())
    assert (card.name.text(), card.target.text().strip()) == (f"Cave lion {-other}", "Brakka")
    assert "12\nmorale" in playing.reads(card)
    claws, bite, _ = (button.text() for button in card.strike_buttons)
    assert (claws[:4], "×2" in claws, claws[-3:], bite[:4], bite[-3:]) == ("Claw", True, "1d4", "Bite", "1d8")
    for button in (0, 0, 1):
        assert card.name.text() == f"Cave lion {-other}"
        playing.click(card.strike_buttons[button])
    assert "Brakka" in page.blow.text() and "(Bite)" in page.blow.text()
    assert playing.campaign.encounter.acted == (other,)

    playing.click(playing.named("Conditions, grappling and more", within=page.rows[-1]))
    playing.pick("Give a condition")
    playing.type("webbed")
    playing.press("Tab")
    playing.type("for 2 rounds")
    playing.press("Return")
    assert [one.conditions for one in plan.scene.token_looks if one.who == -1] == [("webbed 2",)]


def test_where_attacks_are_not_rolled_a_button_rolls_the_damage(playing):
    meet(playing, "Rust eel", "1", "HD 9, Dmg 1d6")
    playing.press("I")
    before = playing.campaign.encounter
    playing.click(fight(playing).card.strike_buttons[0])
    assert ("1d6" in playing.now, playing.campaign.encounter) == (True, before)
