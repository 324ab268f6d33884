"""Whom the referee is attending to in a fight: the attacker and the target, whether chosen or assumed."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from referee_screen.model.campaign import Campaign
from referee_screen.model.encounters.encounter import CombatSide, Go
from referee_screen.rules.encounters import meetings
from referee_screen.rules.fights import attacks, initiative, positions, strikes


@dataclass
class Attention:
    """Characters have positive ids, and foes negative ones."""

    chosen: int | None = None  # the referee's choice of who attacks next
    _targets: dict[int, int] = field(default_factory=dict)  # whom each was last set on

    def attacker(self, campaign: Campaign) -> int | None:
        encounter = meetings.current_encounter(campaign)
        is_there = self.chosen and (
            self.chosen in positions.positions(campaign, encounter)
            if self.chosen < 0
            else any(one.id == self.chosen for one in campaign.present)
        )
        return self.chosen if is_there else initiative.who_is_up(campaign, encounter)

    def target(self, campaign: Campaign) -> int | None:
        """Whom the attacker was last set on, while they are still fighting, and otherwise the nearest enemy."""
        encounter, attacker = meetings.current_encounter(campaign), self.attacker(campaign)
        if attacker is None:
            return None
        fighting = initiative.actors(campaign, encounter, Go(side=CombatSide.BOTH))
        last = self._targets.get(attacker)
        return last if last in fighting else positions.nearest_enemy(campaign, encounter, attacker)

    def is_spent(self, campaign: Campaign, who: int) -> bool:
        """True if they have made all their attacks in this go, and the referee has not picked them for another."""
        return who in meetings.current_encounter(campaign).acted and who != self.chosen

    def all_attack(self, campaign: Campaign) -> attacks.AttackTogether:
        """The attacks that are left to the side of whoever is up."""
        side = CombatSide.PARTY if (self.attacker(campaign) or 0) > 0 else CombatSide.FOES
        return attacks.AttackTogether(side=side, targets=tuple(self._targets.items()))

    def forget(self) -> None:
        self.chosen, self._targets = None, {}

    def aim(self, campaign: Campaign, target: int) -> None:
        if attacker := self.attacker(campaign):
            self._targets[attacker] = target

    def click(self, campaign: Campaign, who: int) -> None:
        """An enemy of the attacker becomes the target. Anybody else, or the target itself, becomes the attacker."""
        attacker = self.attacker(campaign)
        if attacker and (attacker > 0) != (who > 0) and who != self.target(campaign):
            self.aim(campaign, who)
        else:
            self.chosen = who

    def step(self, campaign: Campaign, *, attackers: int, targets: int) -> None:
        """Moves on by so many among the attacker's side, or among their enemies."""
        attacker, target = self.attacker(campaign), self.target(campaign)
        fighting = initiative.actors(campaign, meetings.current_encounter(campaign), Go(side=CombatSide.BOTH))

        def beside(who: int, by: int) -> int:
            side = [one for one in fighting if (one > 0) == (who > 0)]
            return side[(side.index(who) + by) % len(side)] if who in side else next(iter(side), who)

        if attackers and attacker:
            self.chosen = beside(attacker, attackers)
        elif targets and target:
            self.aim(campaign, beside(target, targets))

    def strikers_at(self, campaign: Campaign, targets: Iterable[int]) -> dict[int, int | None]:
        """Who is next to strike at each of these."""
        encounter = meetings.current_encounter(campaign)
        chosen = self.chosen if self.chosen and self.chosen == self.attacker(campaign) else None
        at_a_foe, at_a_friend = (initiative.striker_at(campaign, encounter, anybody) for anybody in (-1, 1))
        return {who: chosen if chosen and chosen != who else at_a_foe if who < 0 else at_a_friend for who in targets}

    def attack_on(
        self, campaign: Campaign, target: int, *, grapple: bool = False, condition: str = ""
    ) -> attacks.Attack:
        """The next attack of whoever is next to strike at this target."""
        attacker = self.strikers_at(campaign, [target])[target]
        using = strikes.next_strike(campaign, attacker) if attacker and not (grapple or condition) else None
        return attacks.Attack(target=target, attacker=attacker, grapple=grapple, condition=condition, using=using)
