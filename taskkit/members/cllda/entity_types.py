"""The paper's Table 5: 19 Freebase types, and the four standard classes that they map to."""

from functools import cache

import numpy as np

CLASS_OF = {
    "location": "LOC",
    "facility": "LOC",
    "company_combined": "ORG",
    "sports.sports_team": "ORG",
    "book.newspaper": "ORG",
    "tv.tv_network": "ORG",
    "government.government_agency": "ORG",
    "automotive.make": "ORG",
    "music.musical_group": "ORG",
    "person_combined": "PER",
    "government.politician": "PER",
    "sports.pro_athlete": "PER",
    "film.film": "MISC",
    "tv.tv_program": "MISC",
    "sports.sports_league": "MISC",
    "cvg.computer_videogame": "MISC",
    "time.holiday": "MISC",
    "award.award": "MISC",
    "product": "MISC",
}
TYPES = tuple(CLASS_OF)
CLASSES = ("LOC", "ORG", "PER", "MISC")
LOC = CLASSES.index("LOC")

#: A row for each type, with a 1 in the column of its class.
MEMBERSHIP = np.array([[CLASS_OF[type] == name for name in CLASSES] for type in TYPES], float)


@cache
def types_called(label: str) -> tuple[str, ...]:
    """The type of that name or all the types of that class, in any case; none if it is neither."""
    return tuple(type for type in TYPES if label.lower() in (type, CLASS_OF[type].lower()))
