"""Driving a stepper as a student would, without a browser."""

import copy
import re


def captions_of(stepper, preset=None, **edits):
    if preset:
        stepper.preset_menu.field.value = preset
    stepper.reset()
    for name, value in edits.items():
        stepper.controls[name].field.value = value
    assert stepper.errors == {}
    return stepper.film.captions


def numbers_after(words, *captions):
    found = re.findall(rf"{words} ([+−]?\d[\d,]*(?:\.\d+)?)", " ".join(captions))
    return [float(number.replace("−", "-").replace(",", "")) for number in found]


def type_rows(stepper, table, **rows):
    """Type over whole rows of one table: 1 is the transitions, and 2 the emissions."""
    field = (stepper.controls.get("model") or stepper.controls["chain"]).field
    tables = copy.deepcopy(field.value)
    for name, text in rows.items():
        tables[table]["cells"][tables[table]["rows"].index(name)] = text.split()
    field.value = tables
    return stepper.film.captions
