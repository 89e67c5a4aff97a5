"""Passing weeks for a whole table: healing, plans, waits, free checks and Sacred Time."""

from collections.abc import Callable, Sequence
from functools import cache, partial

from tablehand.dice.source import Dice
from tablehand.rules.runequest.downtime import experience, plans, recovery
from tablehand.rules.runequest.downtime.calendar import WEEKS_PER_MONTH, WEEKS_PER_POW_CHECK, Calendar, Year
from tablehand.rules.runequest.downtime.study import Library
from tablehand.rules.runequest.downtime.work import Diary, Work, next_plan
from tablehand.rules.runequest.magic.casting import regain_divine
from tablehand.rules.runequest.magic.effects import stop_maintaining
from tablehand.rules.runequest.magic.power import renew_vis
from tablehand.rules.runequest.settings import RuneQuestSettings
from tablehand.rules.runequest.sheet import Sheet

DiceFor = Callable[[Sheet, str], Dice]


def year_of(settings: RuneQuestSettings) -> Year:
    return Year(settings.weeks_per_season, settings.seasons_per_year)


class Season:
    """Any stretch of weeks. Each character has one roll of each label for all of it."""

    def __init__(
        self,
        everyone: Sequence[Sheet],
        calendar: Calendar,
        library: Library,
        settings: RuneQuestSettings,
        dice: DiceFor,
    ) -> None:
        self.calendar, self.library, self.settings = calendar, library, settings
        self.everyone = {sheet.id: sheet for sheet in everyone}
        self.diaries = [Diary(sheet, cache(partial(dice, sheet)), sheet.hp) for sheet in everyone if not sheet.is_dead]
        self.sacred_times = 0

    def pass_weeks(self, weeks: int) -> None:
        for sheet in self.everyone.values():
            if sheet.is_dead:
                stop_maintaining(sheet, self.everyone.get)
        for diary in self.diaries:
            self._settle(diary)
        busy = [diary for diary in self.diaries if _is_busy(diary.sheet)]
        year = year_of(self.settings)
        for _ in range(weeks):
            self._work(busy)
            year.pass_week(self.calendar)
            for diary in busy:
                self._recover(diary)
                self._free_checks(diary)
            if year.sacred_time_begins(self.calendar):
                self._sacred_time()

    def _settle(self, diary: Diary) -> None:
        """What the first days put right."""
        sheet = diary.sheet
        recovery.rest(sheet)
        if sheet.is_ordained and regain_divine(sheet):
            diary.note("prayed")
        if sheet.tie and self.everyone.get(sheet.tie.master, sheet).is_dead:
            sheet.tie = None
            diary.note("freed")

    def _work(self, busy: Sequence[Diary]) -> None:
        ready = [diary for diary in busy if self._is_ready(diary)]
        for diary in busy:
            diary.practises = bool(diary.sheet.plans) and diary.sheet.plans[0].activity == "recover"
        workers = [diary.sheet for diary in ready]
        lessons, readers = plans.lessons(workers, self.everyone), plans.readers(workers)
        for diary in ready:
            plan = diary.sheet.plans[0]
            if plans.reads_book(plan) and diary.sheet.id not in readers:
                diary.note("no book", plan.book or "")
            else:
                Work(diary, self.library, lessons.get(diary.sheet.id)).do_week()

    def _is_ready(self, diary: Diary) -> bool:
        """Drop plans that cannot be carried out, and count down the waits."""
        sheet = diary.sheet
        while sheet.plans and (flaw := plans.flaw(sheet, sheet.plans[0], self.library)):
            diary.note("dropped", flaw)
            next_plan(sheet)
        barred = bool(sheet.plans) and plans.wait_for(sheet.plans[0]) in sheet.waits
        if barred:
            diary.note("waited", sheet.plans[0].subject)
        sheet.waits = {what: weeks - 1 for what, weeks in sheet.waits.items() if weeks > 1}
        return bool(sheet.plans) and not barred

    def _recover(self, diary: Diary) -> None:
        sheet, restores_total = diary.sheet, self.settings.heal_restores_total
        if sheet.wounds or sheet.general_damage:
            recovery.heal_for_a_week(diary.dice("wound"), diary.dice("total"), sheet, restores_total=restores_total)
        if not diary.practises and (regained := recovery.recover_unaided(sheet, self.settings.weeks_per_season)):
            diary.note("regained", regained)

    def _free_checks(self, diary: Diary) -> None:
        sheet, week = diary.sheet, self.calendar.weeks_played
        if week % WEEKS_PER_MONTH == 0:
            for spell in dict.fromkeys(each.spell for each in sheet.maintained if each.spell in sheet.spell_skills):
                rolled = experience.roll_experience(diary.dice("experience"), diary.dice("increase"), sheet, spell)
                diary.note("practised", spell, rolled.gained)
        if week % WEEKS_PER_POW_CHECK == 0 and not sheet.is_npc:
            gain_from = self.settings.pow_gain_from
            diary.pow_gains.append(experience.roll_pow_gain(diary.dice("pow"), diary.dice("gain"), sheet, gain_from))

    def _sacred_time(self) -> None:
        self.sacred_times += 1
        for diary in self.diaries:
            renew_vis(diary.sheet)
            if diary.sheet.vis:
                diary.totals["vis", ""] = diary.sheet.vis
            if regain_divine(diary.sheet):
                diary.note("prayed")


def _is_busy(sheet: Sheet) -> bool:
    """Most NPCs are not, so a large table passes a year quickly."""
    return not sheet.is_npc or any(
        (sheet.wounds, sheet.general_damage, sheet.plans, sheet.waits, sheet.lost, sheet.maintained)
    )
