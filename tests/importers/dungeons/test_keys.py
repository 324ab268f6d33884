"""Reading a dungeon's key from Markdown or plain text."""

import re
import time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee_screen.common.errors import Problem
from referee_screen.importers.dungeons.keys.read import looks_like_a_key, read_key
from referee_screen.importers.parsing.source import from_bytes, from_paste
from referee_screen.model.campaign import Campaign
from referee_screen.model.choices import CoinOutcome
from referee_screen.rules.items.treasure_words import read_treasure
from referee_screen.rules.tables.head_counts import waiting_title
from tests.support.game import plain_records

VAULT = """\
---
tags: [brine]
---
# The Salt Tomb

Nobody has opened it since the flood.

> [!readaloud]
> A white door stands in the cliff.

## Wandering monsters
Check every two turns.

| d4 | Encounter |
|---|---|
| 1 | 1d4 ghouls |
| 2-3 | 2d6 goblins |
| 4 | Salt wight (HD 3, AC 5) |

## Level 1
### Room 1: Porch
> [!READALOUD]+ On entering
> Salt crusts the [[Mimic lair|door]] and
> the floor. %%painted on%%
> > [!secret] The door breathes.

> [!gmonly] Truth
> The lich listens.

**3 Ghouls** (HD 2, AC 6, Att 2 × claw (1d3), ML 9) crouch behind the door. They are starving. It is cold.

If they open the lid, read:
> A hand shoots out.

### Room 2: Well
*A well, ringed with **white** stones.*

- **Pit trap:** ten feet deep, save or take 1d6.
  - Covered by a rug.
- A trap door leads down.

1. First lever
2. Second lever
3. Third lever

#### 3 Wormtongues
> **Wormtongue** AC 12, HP 4, ATK 1 bite +1 (1d4), MV near, LV 1

### Room 3: Secret Vault
> Something glitters.

> **GM note:** it is cursed.

#### Treasure
- 1,200 sp in a sack
- Potion of flying

**3a. Niche.** A candle. The ferryman charges 2 gp.

## 4-5. Long hall
The corpses of three orcs.

## Appendix
Thanks to all.
"""

MODULE = """\
THE CAVES OF WOE

The caves lie two days north of the keep, and have been
the home of raiders for many years.

RUMOURS
1. The ogre is a coward.
2. There is gold in the well.
3. Beware the stairs.

WANDERING MONSTERS (1d6)
1-2 1d6 giant rats (AC 7, HD 1/2, #AT 1, D 1-3,
ML 8)
3-5 2d4 kobolds
6 A lost mule

LEVEL 1

1. ENTRANCE: The cave mouth is hung with ivy, and a nar-
row path leads inside. The tracks of 6 goblins lead to room
2. Nothing else is here.
2. GUARD ROOM: Here are 3 very large kobolds with chain mail
and bows (AC 5, HD 1+1, hp 5 each, #AT 1, D 1-6, Save
NM, ML 6). They demand a toll of 5 gp.
3. Bare rock.
4. STOREROOM: 3 barrels stand here. The levers do this:
1. Opens the door.
2. Floods the room.
3. Rings a bell.
4. Nothing.
5. Drops a cage.
6. Nothing.
5. OGRE CAVE: An ogre (AC 5, HD 4+1, hp 19, #AT 1, D 1-10, ML 10) sleeps on a

12

THE CAVES OF WOE
bearskin. On the table is a gold idol. It is worth 500 gp. TRAP: A
pit opens for 1d6 damage.

LEVEL 2

1. STAIR FOOT: Damp steps. 2-8 giant rats nest here.
2. CRYPT: Six coffins.

APPENDIX A: NEW MONSTERS

Mud Thing
Armor Class: 6
Hit Dice: 3
Morale: 9
"""

NOTES = """\
# Chapel of Moths

_It was shut for a hundred years, and lately something has moved in._

1. A brass key hidden under the altar.
2. A chest with 30 gp.
3. A scorched door in the north wall.

Drawn on a wet Sunday.
"""

TABLE = """\
# Barrow
| Room | Name | Description | Treasure |
|--|--|--|--|
| 1 | Hall | Dusty floor. | 20 gp |
| 2 | Crypt | 3 zombies. | - |

The end.
"""

KEYS = {"vault": VAULT, "module": MODULE, "notes": NOTES, "table": TABLE}


@pytest.fixture(scope="module")
def campaign():
    return Campaign(plain_records("Test", ["Ilse"], seed=1))


def read(text, campaign=None):
    return read_key(from_paste(text), campaign)


def room_of(text, campaign=None):
    return read(f"## 1. Hall\n{text}\n\n## 2. Cell\nBare.", campaign).rooms[0]


def labels(dungeon):
    return [room.key or room.number for room in dungeon.rooms]


def test_a_key_from_obsidian():
    dungeon = read(VAULT)
    assert (dungeon.name, dungeon.read_aloud) == ("The Salt Tomb", "A white door stands in the cliff.")
    assert [(room.number, room.key, room.name, room.name_shown) for room in dungeon.rooms] == [
        (1, "", "Porch", True),
        (2, "", "Well", True),
        (3, "", "Secret Vault", False),
        (6, "3a", "Niche", True),
        (4, "4-5", "Long hall", True),
    ]
    assert dungeon.is_only_a_key and not dungeon.plan.doors
    assert [one.number for one in dungeon.plan.chambers] == [1, 2, 3, 6, 4]
    porch, well, vault, niche, hall = dungeon.rooms
    assert [room.read_aloud for room in (porch, well, vault)] == [
        "Salt crusts the door and the floor.",
        "A well, ringed with white stones.",
        "Something glitters.",
    ]
    assert (porch.occupants.name, porch.occupants.count) == ("Ghouls", 3)
    assert porch.occupants.text.endswith("They are starving.") and "Ghouls" not in porch.contents
    assert (well.trap.name, well.occupants.name, well.occupants.count) == ("Pit trap", "Wormtongues", 3)
    assert "rug" in well.trap.text and "rug" not in well.contents and "3. Third lever" in well.contents
    assert (vault.treasure, vault.contents) == ("1,200 sp in a sack\nPotion of flying", "> **GM note:** it is cursed.")
    assert (niche.treasure, hall.occupants, hall.contents) == ("", None, "The corpses of three orcs.")
    assert dungeon.story.startswith("Nobody has opened") and dungeon.story.endswith("Thanks to all.")
    assert [(one.name, one.armour_class) for one in dungeon.creatures] == [
        ("Ghoul", 13),
        ("Wormtongue", 12),
        ("Salt wight", 14),
    ]
    rows = [(row.low, row.high, row.text) for row in dungeon.wandering.rows]
    assert rows == [(1, 1, "1d4 ghouls"), (2, 3, "2d6 goblins"), (4, 4, "Salt wight (HD 3, AC 5)")]
    assert "goblins" not in dungeon.story


def test_an_old_module_pasted_from_a_pdf():
    dungeon = read(MODULE)
    assert labels(dungeon) == [1, 2, 3, 4, 5, "1 (level 2)", "2 (level 2)"]
    entrance, guards, _, store, cave, stairs, crypt = dungeon.rooms
    assert (entrance.name, entrance.occupants) == ("ENTRANCE", None)
    assert "and a narrow path leads inside" in entrance.contents
    assert (guards.occupants.name, guards.occupants.count, guards.treasure) == ("Kobolds", 3, "")
    assert store.occupants is None and store.contents.endswith("5. Drops a cage.\n6. Nothing.")
    assert cave.occupants.text.endswith("sleeps on a bearskin.") and not cave.name_shown
    assert (cave.trap.text, cave.contents) == ("A pit opens for 1d6 damage.", "")
    assert (stairs.number, stairs.occupants.dice, crypt.contents) == (6, "2d4", "Six coffins.")
    assert [(one.name, one.hit_points) for one in dungeon.creatures] == [
        ("Kobold", "1d8+1"),
        ("Ogre", "19"),
        ("Giant rat", "1d4"),
        ("Mud Thing", "3d8"),
    ]
    assert (dungeon.wandering.dice, [row.high for row in dungeon.wandering.rows]) == ("1d6", [2, 5, 6])
    assert "3. Beware the stairs." in dungeon.story and "“12”" in dungeon.warnings[0]


def test_the_notes_of_a_plain_list_are_kept_from_the_players():
    dungeon = read(NOTES)
    assert [room.name for room in dungeon.rooms] == ["", "", ""]
    assert [room.contents for room in dungeon.rooms[::2]] == [
        "A brass key hidden under the altar.",
        "A scorched door in the north wall.",
    ]
    assert not any(room.players_name or room.read_aloud for room in dungeon.rooms)
    assert dungeon.rooms[1].treasure == "A chest with 30 gp."
    assert dungeon.story.endswith("Drawn on a wet Sunday.") and not dungeon.read_aloud


@pytest.mark.parametrize(
    "form",
    [
        *("## {}. {}\n{}", "### {} - {}\n{}", "### {} {}\n\n{}", "## Room {}: {}\n{}", "## **{}) {}**\n{}"),
        *("{}. {}\n---\n{}", "**{}. {}.** {}", "**{}.** {}: {}", "{}. **{}** - {}", "- **{}: {}**: {}"),
        *("{}. {}: {}", "{}) {}. {}", "{}. {}\n{}", "{} {}\n{}", "Area {} – {}\n{}", "[{}] {}: {}", "#{} {}\n{}"),
    ],
)
def test_the_ways_of_heading_a_room(form):
    rooms = [(1, "Great Hall", "Dust lies thick."), (2, "Cells", "Straw and rats."), (3, "Crypt", "It is cold.")]
    source = from_paste("\n\n".join(form.format(*room) for room in rooms))
    assert [(room.number, room.name, room.contents) for room in read_key(source).rooms] == rooms
    assert looks_like_a_key(source)


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("## L4. Hall\n## L4a. Cell\n## L5. Pit", ["L4", "L4a", "L5"]),
        ("## 1. Hall\n### 2. Cell\n# 3. Pit\n## 4. Well", [1, 2, 3, 4]),
        ("## 1. Hall\n#### 2 Ghouls\n## 2. Cell\n#### 3 Wormtongues", [1, 2]),
        ("## 1 Hall\n## 2 Cell\n## 6 Ghouls\n## 3 Pit", [1, 2, 3]),
        ("## 1. Hall\n### 1. Pull\n### 2. Push\n### 3. Turn\n## 2. Cell", [1, 2]),
        ("## 1. Hall\n## 2. Cell\n1. Red\n2. Green\n3. Blue\n4. Black", [1, 2]),
        ("## 1. Hall\n## 2. Cell\n## 2. Pit\n## 3. Well", [1, 2, "2", 3]),
        ("## 1. Introduction\n## 2. The mine\n### 1. Adit\n### 2. Shaft\n### 3. Sump", [1, 2, 3]),
        ("# 1. Top\n## 1.1 Hall\n## 1.2 Cell\n# 2. Deep\n## 2.1 Pit", ["1.1", "1.2", "2.1"]),
        ("Area 1-1 – Gate: Shut.\nArea 1-2 – Yard: Mud.\nArea 2-1 – Cellar: Dark.", ["1-1", "1-2", "2-1"]),
        ("# Upper caves\n## 1. Hall\n## 2. Cell\n# The deeps\n## 1. Pit", [1, 2, "1 (part 2)"]),
        (
            "Level 1\n1. Mud.\n2. Dust.\n\nLevel 2\n1. Ice.\n2. Fog.\n3. Ash.",
            [1, 2, *(f"{n} (level 2)" for n in "123")],
        ),
        ("1. Mud.\n2. Levers:\n   1. Up\n   2. Down\n   3. Off\n3. Ash.", [1, 2, 3]),
        ("1. Mud.\n2. Roll 1d2:\n1. Up\n2. Down\n3. Ash.\n4. Ice.", [1, 2, 3, 4]),
        ("1. Hall ..... 2\n2. Cell ..... 3\n\n1. Hall: Mud.\n2. Cell: Ash.", [1, 2]),
        ("## A. Hall\n## B. Cell", ["A", "B"]),
        ("## A. Hall\n## B. Cell\n## C. Pit\n# Riddles\n1. **Moth** - Easy.\n2. **Salt** - Hard.", ["A", "B", "C"]),
        ("## A. North\n1. Mud.\n2. Ash.\n## B. South\n3. Ice.", [1, 2, 3]),
        ("# Encounter 2 - Hall\n- 1: Ogre\n# Encounter 3 - Cell\n- 4: Rat\n# Encounter 5 - Pit", [2, 3, 5]),
        ("## Scene 1: Inn\n## Scene 2: Road\n## Scene 3: Tomb\n## Room 1: Hall\n## Room 2: Cell", [1, 2]),
        ("## Scene 1: Inn\n## Scene 2: Road\n## Scene 3: Tomb\n**1. Hall.** Mud.\n\n**2. Cell.** Ash.", [1, 2]),
        ("# Area 1 - Gate\n# Level 1: Area  2 - Hall\n# Level 2: Area 3 - Pit", [1, 2, 3]),
        ("Room 1: Mud.\nRoom 2/Room 3: Ash.\nRoom 4 and Room 5: Ice.", [1, "2/3", "4 and 5"]),
        ("Room A.\nMud.\nRoom B.\nAsh.", ["A", "B"]),
        ("## Areas\n## Area A – Gate\n## Area B\nAsh.", ["A", "B"]),
        ("2-7. Mud and straw.\n\n2-8. Ash.\n\n2-9. Ice.", ["2-7", "2-8", "2-9"]),
        ("1-8 Salt Stair\nMud.\n\n1-9 Pans\n1-4 Ghouls wait here.\n\n1-10 Flue\nAsh.", ["1-8", "1-9", "1-10"]),
        ("1. Hall\n1-3 Ghouls\n\n2. Cell\n1-4 Orcs", [1, 2]),
        ("## 0. Gate\n## 1. Hall\n```\n## 2. Sample\n```", ["0", 1]),
        ("# Barrow\n## Entrance\nMud.\n## Crypt\nAsh.", [1, 2]),
    ],
)
def test_which_numbers_are_rooms(text, wanted):
    dungeon = read(text)
    assert labels(dungeon) == wanted
    assert len({room.number for room in dungeon.rooms}) == len(wanted)


@pytest.mark.parametrize(
    ("text", "aloud"),
    [
        ("> Dust hangs\n> in the air.\n>\n> It is cold.", "Dust hangs in the air.\n\nIt is cold."),
        ("When they enter, read:\n> Dust.", "Dust."),
        ("> [!boxed] Dust hangs here.", "Dust hangs here."),
        ("_Dust hangs\nin the air._\n\nA lever.", "Dust hangs in the air."),
        ("Read aloud: Dust.\n\nA lever.", "Dust."),
        ("> Dust. <!-- and a ghost -->\nThe lever is false.", "Dust."),
        ("> See the [[Vault#Secret door]].", "See the Vault."),
        ("A lever.\n\n*It is false.*", ""),
        ("*Dust* and a *false lever*", ""),
        ("*The lever is trapped: save vs. poison.*", ""),
        ("> [!tip]\n> Dust.", ""),
        ("> [!secret] The truth\n\n> It is a mimic.\n\n> It bites.", ""),
        ("> [!secret] It is a mimic.\n\n> A chest.", "A chest."),
        ("> [!secret]\n> > [!readaloud]\n> > Dust.", ""),
        ("> [!readaloud] If they pull the lever\n> The roof falls.", ""),
        ("The letter in the desk reads:\n> Kill them all.", ""),
        ("### Under the rug\n> A skull grins.", ""),
        ("> **Ghoul**\n> AC 6, HD 2, ML 9", ""),
        ("> [!readaloud]\n> Ghoul: AC 6, HD 2", ""),
        ("%%\n> An old draft.\n%%", ""),
        ("The door sticks.\n\n> Dust.", "Dust."),
        ("Describe the room:\n> Dust.", "Dust."),
        ("> Dust.\n\n![[plan.png]]\n\n> A chest.", "Dust.\n\nA chest."),
        ("> **Description:** Dust.", "Description: Dust."),
        ("In the locked drawer is a slate:\n> The word is moth.", ""),
        ("> Dust.\n\nLifting the lid wakes him.\n\n> A hand shoots out.", "Dust."),
        ("> Dust.\n\nLifting the lid wakes him.\n\n> [!readaloud]\n> A hand shoots out.", "Dust."),
        ("> A door.\n\nAs they enter, read:\n> Dust.", "A door.\n\nDust."),
        ("**If they pull the rope**\n\n> A bell rings.", ""),
        ("> **Falling net.** It resets at dawn.", ""),
        ("> **Oda:** I hid the key in the trough.", ""),
        ("> #### Running this room\n> The floor is false.", ""),
        ("> [!note]+ Read Aloud\n> Dust.", "Dust."),
        ("> [!secret] Read aloud\n> Dust.", ""),
        ("> [!note] Read this first\n> The floor is false.", ""),
        ("> 📖 **Read aloud:**\n> Dust.", "Dust."),
        ("When they can see the hall, read:\n> Dust.", "Dust."),
        ("When the heroes open the door, read:\n> Dust.", "Dust."),
        ("When they look into the well, read:\n> A face looks back.", ""),
        ("> Dust.\n\nWhen they open the door, read:\n> A hand shoots out.", "Dust."),
        ("> Dust.\n\nIf anyone approaches the altar, read:\n> A hand shoots out.", "Dust."),
        ("> The prisoner will betray the party.", ""),
    ],
)
def test_what_is_read_aloud(text, aloud):
    assert room_of(text).read_aloud == aloud


@pytest.mark.parametrize(
    ("name", "text", "is_shown"),
    [
        ("Goblin in a sack", "Bare.", False),
        ("Crypt (2 ghouls)", "Bare.", False),
        ("Hall (EL 4)", "Bare.", False),
        ("Snare room", "Bare.", False),
        ("Monster and loot", "Bare.", False),
        ("Hall (DC 15 to find the lever)", "Bare.", False),
        ("The Den", "Old Mag (AC 7, HD 3) sleeps here.", False),
        ("The Den", "Bare.", True),
        ("Guard room (east)", "2 guards (AC 7, HD 1) wait here.", True),
    ],
)
def test_which_names_the_players_see(name, text, is_shown):
    assert read(f"## 1. {name}\n{text}\n## 2. Cell").rooms[0].name_shown == is_shown


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("2d6 goblins play dice.", "2d6 Goblins"),
        ("Two hungry ogres argue over a corpse.", "2 Ogres"),
        ("Three wick moths circle the lamp.", "3 Wick moths"),
        ("A tallow hog sleeps in the straw.", "Tallow hog"),
        ("Behind the statue of a king hide d4 kobolds.", "1d4 Kobolds"),
        ("**Monsters:** 4 salt crabs scuttle about.", "4 Salt crabs"),
        ("Encounter: Traders (3) Treasure: None.", "3 Traders"),
        ("A **Mudlark** waits.\n\n### Mudlark\n4 HP, 8 STR, 12 DEX, 9 WIL, knife (d6)", "Mudlark"),
        ("Five eels (AC 7, HD 1) fill the pool.", "5 Eels"),
        ("3 barrels and **2 chests** stand here.", None),
        ("Statues of two ogres flank the door.", None),
        ("Four dead orcs. Two goblins lie dead.", None),
        ("A mural shows 3 trolls. A goblin spear is here.", None),
        ("Rumour says that two ogres live below.", None),
        ("If the gong is struck, 2d6 goblins come.", None),
        ("The 4 orcs in room 2 can hear this.", None),
        ("An open grave yawns.", None),
        ("Two skeletons slump against the wall.", None),
        ("Two skeletons stand guard.", "2 Skeletons"),
        ("Wolf 2d6 AC 7 HD 2+2", "2d6 Wolves"),
        ("The door (AC 15, 20 hp) is barred.", None),
        ("Monsters: none.", None),
        ("4 orcs guard a chest with 200 gp.", "4 Orcs"),
        ("Mud, 6 stirges, 9 sp.", "6 Stirges"),
        ("A gold statuette of two ogres is worth 50 gp.", None),
        ("A mule is here, killed by 3 trolls.", None),
        ("The well is guarded by 3 trolls.", "3 Trolls"),
        ("Mud here leaves a trail that a goblin can follow.", None),
        ("→ Leads to room #3, inhabited by 2 x Ghoul", None),
        ("Monster\t2 x Salt Crab", "2 Salt Crabs"),
        ("Monsters: brine imp (devil) (2)", "2 Brine imps"),
        ("Monsters: fire beetle, giant (vermin) (4)", "4 Fire beetles"),
        ("#### Salt Crab (×2)\n**AC** 14 · **HP** 9 (2d8) · **Speed** 20 ft.", "2 Salt Crabs"),
        ("Two eels hide.\n#### Eel (×3)\n**AC** 14 · **HP** 9 (2d8) · **Speed** 20 ft.", "3 Eels"),
        ("#### Hazard 3\n**AC** 18; **HP** 30", None),
        ("Creatures:\n- 3: [[salt-crab|Salt Crab]]", "3 Salt Crabs"),
        ("> [!info] Inhabitants\n> * 4 salt crabs", "4 Salt crabs"),
        ("- 3 goblins arguing over treasure\n- 1 wolf lurks.", "3 Goblins"),
        ("One troll. Mud.", "Troll"),
        ("### Encounter\nA staff is stuck in the rock.", None),
        ("### Encounter\nA mudlark is hiding in the rushes.", "Mudlark"),
    ],
)
def test_who_is_in_a_room(campaign, text, title):
    occupants = room_of(text, campaign).occupants
    assert (occupants and waiting_title(campaign, occupants)) == title


@pytest.mark.parametrize(
    ("text", "counted"),
    [
        ("2d6 mudlings.", "2d6 mudlings"),
        ("The stair is blocked, and d4+1 brine imps are guarding it.", "d4+1 brine imps"),
        ("Three **gloamers** lurk in the rafters.", "Three gloamers"),
        ("2d6 goblins play dice.", None),
        ("Monsters: 2d6 mudlings lurk here.", None),
        ("Three barrels stand here. 1d4 torches lie by them. Two statues guard the door.", None),
        ("The fall takes 1d4 rounds. The box has 1d6 chisels.", None),
        ("If the gong is struck, 2d6 mudlings attack. 1d4 dead mudlings.", None),
    ],
)
def test_a_count_of_unknown_creatures_is_reported(text, counted):
    warning = f"Room 1: “{counted}” may be creatures that are not in your bestiary, and are only in its text."
    assert read(f"## 1. Hall\n{text}\n## 2. Cell").warnings == ((warning,) if counted else ())


def test_one_name_with_other_numbers_is_another_creature():
    dungeon = read(
        "1. HALL: 2 eels (AC 7, HD 1, hp 3).\n2. POOL: An eel (AC 7, HD 1, hp 6).\n3. PIT: 4 eels (AC 2, HD 5)."
    )
    assert [(one.name, one.hit_points) for one in dungeon.creatures] == [("Eel", "1d8"), ("Eel (type 2)", "5d8")]
    assert [room.occupants.name for room in dungeon.rooms] == ["Eels", "Eel", "Eels (type 2)"]


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("A chest holds 200 gp and a silver cup worth 50 gp.", ["2000", ("A silver cup", "500")]),
        ("Under a slab are 20 sp, 3 gems worth 5 gp each and a wand.", ["20", ("3 gems", "(50)x3"), ("A wand", "")]),
        ("On the table is a gold idol. It is worth 500 gp.", [("A gold idol", "5000")]),
        ("The chest is locked, and 300 sp are inside.", ["300"]),
        ("**Treasure:** a ring (25 gp), sword +1.", [("A ring", "250"), ("Sword +1", "")]),
        ("A necklace (30 gp) and ring (4 gp).", [("A necklace", "300"), ("Ring", "40")]),
        ("A skeleton holds a gem with a value of 50 gp.", [("A gem", "500")]),
        ("- **Chest**: 2d6 sp", ["2d6"]),
        ("- **Crown**: 40 gp", [("Crown", "400")]),
        ("The drawer contains a potion of healing.", [("A potion of healing", "")]),
        ("The toll is 5 gp. Ale costs 1 sp. She offers 100 gp for the ring.", []),
        ("Treasure: none.", []),
        ("Treasure: 20 gp, silk rope, a lamp.", ["200", ("Silk rope", ""), ("A lamp", "")]),
        ("Treasure: 20 gp, loose on the floor.", ["200"]),
        ("Treasure: a potion (heals 1d6 hp).", [("A potion", "")]),
        ("**Treasure** Old plate worth 5 gp.", [("Old plate", "50")]),
        ("**Treasure (east):** 12 sp.", ["12"]),
        ("The jugs are chipped but sound. They are worth 15 gp as a set.", [("The jugs", "150")]),
        ("The idol's eye can be prised out and is worth 50 gp.", [("The idol's eye", "500")]),
        ("Treasure: A skeleton wearing a jet ring (15 gp).", [("A jet ring", "150")]),
        ("> [!tip] Treasure\n> * 12 sp\n> * A tin can of oil (1 gp)", ["12", ("A tin can of oil", "10")]),
        ("Two opals each worth 20 gp.", [("Two opals", "(200)x2")]),
        ("Treasure:\n1,200 copper coins (12 gp)\nOld helm (5 gp)", ["120", ("Old helm", "50")]),
        ("Accepted gift: 100 gp.", []),
        ("Treasure: 30 gold coins (30 gp)", ["300"]),
    ],
)
def test_treasure_is_in_words_that_the_rules_read(campaign, text, parts):
    room = room_of(text, campaign)
    found = read_treasure(campaign, room.treasure)
    assert [one.amount if isinstance(one, CoinOutcome) else (one.name, one.value) for one in found] == parts
    assert not parts or not re.search(r"\d", room.contents)


def test_creatures_and_a_sum_said_again_are_not_treasure(campaign):
    room = room_of("Mud, 6 stirges, 2 stirge eggs, 9 sp. A gem is worth 50 gp. Its 50 gp is a low guess.", campaign)
    found = read_treasure(campaign, room.treasure)
    assert [one.amount if isinstance(one, CoinOutcome) else one.name for one in found] == [
        "2 stirge eggs",
        "9",
        "A gem",
    ]


def test_the_scenery_of_a_terse_list_stays_in_the_text(campaign):
    hall, _ = (dungeon := read("## 1. Hall\nDrips, 2 hooks, 40 sp, gem (250), low beam.\n## 2. Cell", campaign)).rooms
    found = read_treasure(campaign, hall.treasure)
    assert [one.amount if isinstance(one, CoinOutcome) else (one.name, one.value) for one in found] == [
        "40",
        ("Gem", ""),
    ]
    assert hall.contents == "Drips, 2 hooks, low beam."
    assert dungeon.warnings == ("Room 1: “gem (250)” names no coin, so it has no value.",)


@pytest.mark.parametrize(
    ("text", "is_in_doubt"),
    [
        ("Treasure: 2 x Agate (10 gp).", True),
        ("Jars of honey worth 5 gp each.", True),
        ("3 jars worth 5 gp each.", False),
    ],
)
def test_a_price_that_is_not_multiplied_is_reported(text, is_in_doubt):
    warning = "Room 1: check how many things the treasure has, since it gives the worth of each."
    assert read(f"## 1. Hall\n{text}\n## 2. Cell").warnings == ((warning,) if is_in_doubt else ())


def test_a_door_is_no_name_for_a_room():
    rooms = read("Room #1\tEast Entry\tArchway\nRoom #2 North Entry Iron Door\nEmpty").rooms
    assert [(room.name, room.contents) for room in rooms] == [
        ("", "East Entry\tArchway"),
        ("", "North Entry Iron Door\nEmpty"),
    ]


@pytest.mark.parametrize(
    ("text", "trap"),
    [
        ("**Trap.** A blade swings. Treasure: 5 gp.", ("", "A blade swings.")),
        ("Mud. Trap (darts): 1d4 damage.", ("Darts", "1d4 damage.")),
        ("> [!trap] Scythe\n> 1d8 damage.", ("Scythe", "1d8 damage.")),
        ("### Gas trap\nSave or sleep.", ("Gas trap", "Save or sleep.")),
        ("**Trap - Net**:\n- Save or hang.", ("Net", "- Save or hang.")),
        ("**Trap: Hot tar:** 1d6 damage.", ("Hot tar", "1d6 damage.")),
        ("Trap door: it leads down. This is not a trap. Traps: none.", None),
    ],
)
def test_a_trap_needs_a_label(text, trap):
    found = room_of(text).trap
    assert (found and (found.name, found.text)) == trap


def words_in(text):
    return set(re.findall(r"[^\W\d_]+|\d+", text.casefold()))


def everything_in(dungeon):
    said = [dungeon.name, dungeon.story, dungeon.read_aloud, *dungeon.warnings]
    for room in dungeon.rooms:
        said += [str(room.number), room.key, room.name, room.read_aloud, room.contents, room.treasure]
        said += [room.occupants.text] if room.occupants else []
        said += [room.trap.name, room.trap.text] if room.trap else []
    if table := dungeon.wandering:
        said += [table.name, table.dice, *(f"{row.low} {row.high} {row.name} {row.text}" for row in table.rows)]
    return "\n".join(said)


# These only say which part of a room some words are, and their place in the result says the same.
LABELS = {"room", "readaloud", "treasure", "trap", "encounter", "d"}


def lost_words(text, dungeon):
    whole = re.sub(r"(?<=\w)-\n(?=\w)", "", text)
    kept = words_in(everything_in(dungeon))
    return (words_in(text) - kept) & (words_in(whole) - kept) - LABELS


@pytest.mark.parametrize("name", KEYS)
def test_no_word_is_lost_and_no_sentence_is_said_twice(name):
    dungeon = read(KEYS[name])
    assert lost_words(KEYS[name], dungeon) == set()
    assert "narrow" in everything_in(dungeon) or name != "module"
    for room in dungeon.rooms:
        parts = [room.name, room.read_aloud, room.contents, room.treasure]
        parts += [one.text for one in (room.occupants, room.trap) if one]
        sentences = [one for part in parts for one in re.split(r"[.\n]", part) if len(one.split()) > 2]
        assert len(sentences) == len(set(sentences))


def shape(dungeon):
    rooms = [
        (room.number, room.key, room.name, room.read_aloud, room.treasure, room.trap and room.trap.text)
        for room in dungeon.rooms
    ]
    waiting = [(one.name, one.count, one.dice) for room in dungeon.rooms if (one := room.occupants)]
    return repr((rooms, waiting, [one.name for one in dungeon.creatures], bool(dungeon.wandering))).casefold()


@pytest.mark.parametrize("name", KEYS)
def test_encoding_case_line_ends_and_empty_lines_change_nothing(name):
    text = KEYS[name]
    for data in (
        text.encode("utf-16"),
        text.encode("cp1252"),
        text.replace("\n", "\r\n").encode(),
        text.upper().encode(),
        text.lower().encode(),
        ("\n\n" + text.replace("\n\n", "\n\n\n") + "\n\n").encode(),
    ):
        source = from_bytes(data, "key.md")
        assert shape(read_key(source)) == shape(read(text))
        assert looks_like_a_key(source)


@pytest.mark.parametrize(
    "text",
    [
        "# Rooms (d4)\n1. Kitchen\n2. Crypt\n3. Library\n4. Armoury",
        "1. Kitchen\n2. Crypt\n3. Library\n4. Armoury",
        "# Dungeon dressing\n1. A crack in the wall.\n2. A damp floor.\n3. A broken door.",
        "| d4 | Room |\n|---|---|\n| 1-2 | Crypt |\n| 3-4 | Hall |",
        "## 1. Cave bear\nAC 5, HD 7. It lives in caves.\n## 2. Tomb rat\nAC 7, HD 1.\n## 3. Orc\nAC 6, HD 1.",
        "1. Ilse, fighter 2, 11 hp\n2. Oda, cleric 1, 5 hp",
        "## 1. Roll scores\nRoll 3d6.\n## 2. Choose a class\nAny will do.",
        '{"rooms": ["1. Hall", "2. Cell"]}',
    ],
)
def test_tables_bestiaries_rosters_and_rules_are_not_keys(text):
    assert not looks_like_a_key(from_paste(text))


@pytest.mark.parametrize("second", ["Room 2: Ash.", "2. Cell. Ash."])
def test_a_room_that_begins_in_the_middle_of_a_line_is_reported(second):
    assert read(f"Room 1: It is bare. {second}\nRoom 3: It leads to room 4.").warnings == (
        "Room 2 seems to be in the text of room 1. Begin it on a line of its own.",
    )


def test_a_heading_that_is_passed_over_is_reported():
    assert read("## Room 1: Hall\n## Room 2: Cell\n## West wing, room 3: Pit").warnings == (
        "These headings were not taken for rooms: “West wing, room 3: Pit”. Begin each with its number.",
    )


def test_a_quotation_that_is_kept_back_is_reported():
    text = "## 1. Hall\n> Dust.\n\n> [!tip]\n> Be brief.\n## 2. Cell\nIf they lift the lid, read:\n> A hand."
    assert read(text).warnings == ("Quotations that may be for later are kept in your text, and not read aloud: 2.",)


def test_an_index_is_not_the_key_though_it_is_longer():
    index = "1. Hall\n2. Cell\n3. Pit\n4. Well\n5. Crypt\n"
    dungeon = read(f"{index}\n1. Hall\nDust lies thick.\n\n2. Cell\nStraw and rats.")
    assert [(room.name, room.contents) for room in dungeon.rooms] == [
        ("Hall", "Dust lies thick."),
        ("Cell", "Straw and rats."),
    ]
    assert "5. Crypt" in dungeon.story


def test_a_name_may_have_a_small_word_in_it():
    assert [room.name for room in read("1 Down to the Sea\nMud.\n\n2 Cell\nAsh.").rooms] == ["Down to the Sea", "Cell"]


def test_names_have_no_scraps_of_markup():
    dungeon = read("# `=this.file.name`\n## 1. Hall — *hub*\n## *2. Cell*")
    assert [dungeon.name, *(room.name for room in dungeon.rooms)] == ["", "Hall — hub", "Cell"]


def test_the_limits_are_named():
    def key_of(rooms):
        return from_paste("".join(f"## {n}. Hall\nDust.\n" for n in range(1, rooms + 1)))

    assert len(read_key(key_of(500)).rooms) == 500
    assert looks_like_a_key(key_of(501))
    with pytest.raises(Problem, match=r"has 501 rooms\. A dungeon can have at most 500\."):
        read_key(key_of(501))
    with pytest.raises(Problem, match="The pasted text has no numbered rooms"):
        read("Only a letter home.")


LINES = sorted({line for text in KEYS.values() for line in text.split("\n")})
SCRAPS = [
    *"\n\n\n*_>#|[]()%`.:-1 9",
    "## 9999. ",
    "## 0. ",
    "1000d1000 orcs ",
    "AC 5, HD 1 ",
    " gp",
    "Trap: ",
    "İ",
    "²",
    "٣",
]


@st.composite
def damaged_keys(draw):
    text = draw(st.sampled_from(list(KEYS.values())))
    for _ in range(draw(st.integers(1, 6))):
        at = draw(st.integers(0, len(text)))
        text = text[:at] + draw(st.sampled_from(SCRAPS) | st.text(max_size=4)) + text[at + draw(st.integers(0, 30)) :]
    return text


@settings(max_examples=80)
@given(damaged_keys() | st.text() | st.lists(st.sampled_from(SCRAPS + LINES), max_size=40).map("".join))
def test_any_text_gives_a_dungeon_or_a_clear_refusal(text):
    try:
        source = from_paste(text)
        looks_like_a_key(source)
        dungeon = read_key(source)
    except Problem as problem:
        assert str(problem).endswith(".")
    else:
        assert [room.number for room in dungeon.rooms] == [one.number for one in dungeon.plan.chambers]


@settings(max_examples=60)
@given(st.lists(st.sampled_from(LINES), min_size=3, max_size=40).map("\n".join))
def test_no_word_is_lost_from_lines_in_any_order(lines):
    text = f"## 1. Hall\n## 2. Cell\n{lines}"
    text = re.sub(r"(?m)^\| ?(?:d4|Room|-).*\n?|-$", "", text)  # a table's header is not words of the key
    assert lost_words(text, read(text)) == set()


@pytest.mark.parametrize("scrap", ["*", "> ", "[[", "(", " ", "1 ", "a\n", "1 gp ", "orcs. ", "%%", "Trap: ", "AC 1 "])
def test_a_long_run_of_anything_is_quick(scrap):
    started = time.process_time()
    read(f"## 1. Hall\nx {scrap * (25_000 // len(scrap))}x\n## 2. Cell\n> {scrap * 2_000}")
    assert time.process_time() - started < 3


def test_creatures_that_come_only_if_something_happens_are_not_left_waiting_and_are_warned_of():
    found = read_key(from_paste("## 1. Porch\nBare.\n\n## 2. Ossuary\n3 skeletons rise if the bones are touched.\n"))
    assert found.rooms[1].occupants is None
    assert "Room 2: Skeletons come only if something happens, so they are only in its text." in found.warnings
