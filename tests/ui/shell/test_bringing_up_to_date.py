import shutil

from referee_screen.model.ruleset.ruleset import STORY_SECTIONS, SWITCHED_SECTIONS
from tests.support.formats import kept
from tests.support.game import state


def test_the_window_offers_it_only_to_an_older_campaign_and_one_undo_takes_it_back(referee, tmp_path):
    shutil.copyfile(kept(1, ".delve"), tmp_path / "old.delve")
    referee.start(tmp_path / "old.delve")
    command, before = referee.workspaces.commands.all["up-to-date"], state(referee.engine)
    assert command.shown()
    referee.workspaces.commands.run("up-to-date")
    referee.settle()
    assert (referee.campaign.rules.has_every_section, command.shown()) == (True, False)
    referee.press("Ctrl+Z")
    assert state(referee.engine) == before
    for section in (one for one in SWITCHED_SECTIONS if one not in STORY_SECTIONS):
        referee.rule(section, in_use=True)
    assert command.shown()
