from referee_screen.engine import new
from referee_screen.hexes.grid import DIRECTIONS
from referee_screen.hexes.terms import Known
from referee_screen.rules.travel import costs
from referee_screen.ui.play.map.exits import KEYS
from tests.support.game import DAY, state


def way_on(campaign):
    """The exit to wherever the party has been least lately."""
    here = campaign.here

    def last_visit(direction):
        beyond = campaign.hex(1, here.place.beyond(direction))
        return -1 if beyond is None or beyond.visited is None else beyond.visited

    return min((d for d in DIRECTIONS if here.sides[d].can_be_walked), key=last_visit)


def on_screen(referee):
    table = referee.table
    table.journal.scroll_to_entry(0)  # which reads all of it
    return (
        (table.clock.day.text(), table.clock.time.text(), table.hazard.outcome.text()),
        (table.party.supplies.lumens.text(), table.party.supplies.points.text(), table.party.supplies.hours.text()),
        [(card.name.text(), card.hp.text()) for card in table.party.cards.values()],
        referee.now.removeprefix("A new evening?\n"),
        (table.hex.title.text(), table.hex.notes.text.toPlainText(), referee.workspaces.bar.undo.text()),
        (table.map.scene, table.map.hex_px, [*table.journal.journal.entries], table.players.window.view),
    )


def test_a_day_is_played_closed_reopened_and_undone_to_the_start(referee, home, monkeypatch):
    monkeypatch.setattr(new.secrets, "randbelow", lambda _: 4)
    referee.start()
    referee.push("Name, party")
    referee.type("The Deep")
    referee.press("Return")
    referee.type("Brakka, Ilse, Odo")
    referee.push("Begin the delve")
    assert referee.engine.store.path == (home / "campaigns" / "The Deep.delve").resolve()
    start, campaign = state(referee.engine), referee.campaign
    referee.press("F2")

    moves = 0
    while campaign.clock.now < 8 * 60 + DAY:
        direction = way_on(campaign)
        if costs.travel_cost(campaign, direction).forced:
            referee.push("Camp")
        elif direction not in costs.ways_out(campaign):
            referee.push("New route")
        elif moves % 2:
            referee.press(KEYS[direction])
        else:
            referee.walk(direction)
        moves += 1
        referee.carry_on()
        if moves == 2:
            referee.press("X")
            referee.carry_on()
            referee.press("Space")
            referee.carry_on()
            referee.press("1")
            assert "Encounter" in referee.now
            referee.set(next(iter(referee.table.party.cards.values())).hp, "-3")
            referee.push("Eat")
            referee.pick("Eat a find")
    brakka = campaign.living[0]
    assert brakka.hp == brakka.max_hp - 3
    assert sum(hex_.known is Known.EXPLORED for hex_ in campaign.hexes(1)) >= 5
    assert campaign.party.lumens < 12
    assert referee.table.clock.day.text() == "2"
    assert referee.table.players.window.view.scene.party == campaign.party.place
    referee.press("-")
    referee.click(referee.table.hex.notes.text.viewport())
    referee.type("They left a rope here.")
    shown = on_screen(referee)
    note_key = ("note", (*campaign.here.key, 0, 0))
    referee.quit()

    referee.start()
    assert on_screen(referee) == shown
    end = state(referee.engine)
    assert end[note_key].text == "They left a rope here."
    while referee.engine.undo_name:
        referee.press("Ctrl+Z")
    assert state(referee.engine) == start | {note_key: end[note_key]}
    assert (referee.table.clock.time.text(), len(referee.table.players.window.view.scene.hexes)) == ("08:00", 1)
    while referee.engine.redo_name:
        referee.press("Ctrl+Y")
    assert on_screen(referee) == shown
