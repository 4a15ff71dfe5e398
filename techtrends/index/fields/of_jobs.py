"""The fields that only jobs have."""

import re
from abc import ABC, abstractmethod
from collections.abc import Collection
from typing import ClassVar

from techtrends.analysis.currencies import SIGNS
from techtrends.analysis.hiring.places import places_named, wider_places
from techtrends.errors import BadParameter
from techtrends.index.jobs.records import Job

# A pay key is a currency's number and then an amount, so that no range spans two currencies.
_AMOUNT_BITS = 40
_MOST_PAY = 2**_AMOUNT_BITS - 1
ANY_SALARY = f"0 {2**62}"
_AMOUNT = r"\d{1,9}(?:\.\d{1,3})?k?"
_PAY = re.compile(rf"([a-z]{{3}}|[$€£])({_AMOUNT})?(?:\+|(?:\.\.|-)\1?({_AMOUNT})?)?")


class JobField(ABC):
    name: ClassVar[str]
    example: ClassVar[str]
    meaning: ClassVar[str]
    is_facet: ClassVar[bool] = False

    @abstractmethod
    def of_job(self, job: Job) -> Collection[str]:
        """Its tags."""

    @abstractmethod
    def resolve(self, typed: str) -> Collection[str]:
        """The values that may be meant, as the index holds them."""


class _Choice(JobField):
    # By each word that can be typed.
    choices: ClassVar[dict[str, tuple[str, ...]]]

    def resolve(self, typed: str) -> tuple[str, ...]:
        if chosen := self.choices.get(re.sub(r"[ -]", "", typed.lower())):
            return chosen
        raise BadParameter("query", f"{self.name}: takes one of {', '.join(self.choices)}.")


class RemoteField(_Choice):
    name = "remote"
    example = "remote:remote"
    meaning = "Jobs that say they are remote, hybrid or onsite."
    is_facet = True
    choices: ClassVar = {
        **{kind: (kind,) for kind in ("remote", "hybrid", "onsite")},
        **dict.fromkeys(("yes", "true"), ("remote",)),
        **dict.fromkeys(("no", "false"), ("hybrid", "onsite")),
    }

    def of_job(self, job: Job) -> list[str]:
        return [job.remote] if job.remote else []


class VisaField(_Choice):
    name = "visa"
    example = "visa:yes"
    meaning = "Jobs that sponsor a visa, or with visa:no say that they don't."
    choices: ClassVar = {"yes": ("yes",), "true": ("yes",), "no": ("no",), "false": ("no",)}

    def of_job(self, job: Job) -> list[str]:
        return [] if job.visa is None else ["yes" if job.visa else "no"]


class LocationField(JobField):
    name = "location"
    example = "location:berlin"
    meaning = "Jobs in a city, or anywhere in a state, country or continent."
    is_facet = True

    def of_job(self, job: Job) -> set[str]:
        return {place for location in job.locations for place in wider_places(location)}

    def resolve(self, typed: str) -> tuple[str, ...]:
        return places_named(typed)


class SalaryField(JobField):
    """It has no tags. A value is the least and the greatest `pay_key`."""

    name = "salary"
    example = "salary:USD150k"
    meaning = "Jobs whose yearly salary has its middle at or above that; also EUR60k..90k or any."

    def of_job(self, job: Job) -> tuple[()]:
        return ()

    def resolve(self, typed: str) -> list[str]:
        plain = typed.lower().replace(",", "")
        if plain in ("any", "yes", "true"):
            return [ANY_SALARY]
        if not (found := _PAY.fullmatch(plain)):
            raise BadParameter(
                "query", "salary: takes a currency first, as in salary:USD150k or EUR60k..90k."
            )
        currency = SIGNS.get(found[1], found[1])
        least, most = _amount(found[2] or "0"), _amount(found[3]) if found[3] else _MOST_PAY
        if least > most:
            raise BadParameter("query", f"salary:{typed} ends below its start.")
        return [f"{pay_key(currency, least)} {pay_key(currency, most)}"]


def pay_key(currency: str | None, amount: int) -> int:
    return int(currency or "0", 36) << _AMOUNT_BITS | min(amount, _MOST_PAY)


def _amount(typed: str) -> int:
    return round(float(typed.removesuffix("k")) * (1000 if typed.endswith("k") else 1))
