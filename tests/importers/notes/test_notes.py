"""Folders of Markdown, imported as pages through the engine."""

import shutil

import pytest

from referee_screen.common.errors import Problem
from referee_screen.hexes.grid import CENTRE
from referee_screen.importers.notes.folder import read_folder
from referee_screen.importers.notes.pages import pages_from
from referee_screen.model.reference import to_character, to_hex, to_page
from referee_screen.model.story.pages import Page
from referee_screen.rules.core.links import linked_to


def make(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def load(game, folder):
    found = pages_from(read_folder(folder), game.campaign.all(Page))
    game.engine.write_pages(found.pages)
    return found.report


def pages(game):
    return {one.name: one for one in game.campaign.all(Page)}


@pytest.mark.parametrize(
    ("written", "becomes", "leads_to"),
    [
        ("[[other NOTE]]", "[[Other note|other NOTE]]", "Other note"),
        ("[[Other note.md#Cellar]]", "[[Other note|Other note: Cellar]]", "Other note"),
        ("![[Other note#^a1b2]]", "[[Other note]]", "Other note"),
        ('[words](../Other%20note.md#top "x")', "[[Other note|words]]", "Other note"),
        ("[words](<Other note.md>)", "[[Other note|words]]", "Other note"),
        ("[[Inn]]", "[[Inn (town)|Inn]]", "Inn (town)"),
        ("| [[deep/Inn#Bar\\|the bar]] |", "| [[Inn|the bar]] |", "Inn"),
        ("[[My vault/deep/Inn]]", "[[Inn]]", "Inn"),
        ("[café](Caf%C3%A9%20(old).md)", "[[Café (old)|café]]", "Café (old)"),
        ("[[The Duke]]", "[[Other note|The Duke]]", "Other note"),
        ("[[Odo]]", "[[Odo]]", "Odo"),
        ("[gone](Lost.md) [[#Here]] ![[map.png|200]]", "[[Lost|gone]] Here (map.png)", None),
        ("[web](https://example.org/Inn.md) ![a](a.png)", "[web](https://example.org/Inn.md) ![a](a.png)", None),
        ("`[a](Inn.md)`\n```\n[b](Inn.md)\n```", "`[a](Inn.md)`\n```\n[b](Inn.md)\n```", None),
    ],
)
def test_each_form_of_link_leads_where_it_did(game, tmp_path, written, becomes, leads_to):
    files = dict.fromkeys(("town/Inn.md", "deep/Inn.md", "town/Cafe\u0301 (old).md", "Odo.md"), "")
    load(game, make(tmp_path, files | {"town/Start.md": written, "Other note.md": "---\naliases: [The Duke]\n---"}))
    page = pages(game)["Start"]
    assert page.text == becomes
    assert linked_to(game.campaign, page.text, page.mentions) == (
        [to_page(pages(game)[leads_to].id)] if leads_to else []
    )


def test_front_matter_encodings_and_what_is_not_a_note(game, tmp_path):
    french = "Le garde est très fâché, et la bière a été volée à côté du château."
    files = {
        "A.md": '\ufeff---\r\ntags:\r\n  - npc\r\n  - dead\r\nfriend: "[[Ilse]]"\r\n---\r\n# A\r\n',
        "Rule.MD": "---\nJust a rule, and words.\n---\nMore",
        "French.md": french.encode("cp1252"),
        "Wide.markdown": "Éa".encode("utf-16"),
        "Binary.md": bytes(range(256)) * 4,
        **dict.fromkeys((".obsidian/x.md", ".trash/Old.md", "._A.md", "map.png"), "x"),
    }
    report = load(game, make(tmp_path, files))
    assert {name: page.text for name, page in pages(game).items()} == {
        "A": "# A\n\n---\n\n- **tags:** npc, dead\n- **friend:** [[Ilse]]",
        "French": french,
        "Rule": "---\nJust a rule, and words.\n---\nMore",
        "Wide": "Éa",
    }
    assert pages(game)["A"].mentions[0].to == to_character(game.id("Ilse"))
    assert report.startswith("4 pages added. Binary.md was left out") and "French.md was read as Western" in report


def test_importing_again_doubles_nothing_and_loses_no_edit(game, tmp_path):
    game.engine.write_pages([Page(id=7, name="A", text="mine")])
    folder = make(tmp_path / "notes", {f"{name}.md": name.lower() for name in "ABCDE"})
    assert load(game, folder) == "5 pages added."
    now = pages(game)
    assert [one.id for one in now.values()] == [7, 8, 9, 10, 11, 12]
    game.engine.write_pages(
        [now["B"].replace(name="Bee", text="edited"), now["C"].replace(text="edited"), now["E"].replace(binned=True)]
    )
    make(folder, {"C.md": "newer", "D.md": "see [[B]]", "F.md": "f"})
    assert load(game, folder) == (
        "1 page added, 1 page brought up to date, 2 pages already here. "
        "Changed both here and in the folder, so left as you have it here: C. Left in the bin: E."
    )
    texts = {"A": "mine", "A (2)": "a", "Bee": "edited", "C": "edited", "D": "see [[Bee|B]]", "E": "e", "F": "f"}
    assert {name: one.text for name, one in pages(game).items()} == texts
    load(game, shutil.move(folder, tmp_path / "moved"))
    assert {name: one.text for name, one in pages(game).items()} == texts
    assert load(game, make(tmp_path / "other" / "notes", {"F.md": "another"})) == "1 page added."


def test_a_folder_with_no_notes_or_too_much_is_refused(game, tmp_path):
    for folder, why in ((tmp_path / "gone", "There is no folder"), (tmp_path, "no Markdown notes")):
        with pytest.raises(Problem, match=why):
            load(game, folder)
    with pytest.raises(Problem, match="more than 20 MB"):
        load(game, make(tmp_path, dict.fromkeys(("a.md", "b.md"), b"a" * 11 * 2**20)))
    assert not pages(game)


def test_the_name_that_our_own_vault_gives_a_hex_links_to_the_hex(game, tmp_path):
    load(game, make(tmp_path, {"Start.md": "[[L1-5050]] [[Hexes/L1-5050#Exits|the hole]] [[L2-5051]]"}))
    page = pages(game)["Start"]
    assert page.text == "[[5050]] [[5050|the hole]] [[5051 on level 2]]"
    assert linked_to(game.campaign, page.text, page.mentions) == [to_hex(1, CENTRE)] * 2
