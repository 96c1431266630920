"""Removing the course's live widgets from a notebook that is being saved.

A widget that is saved without its kernel reopens as "Error displaying widget". Each of the
course's widgets has a static output too, which JupyterLab shows once the widget view is removed.
"""

import json
import re
from collections.abc import Iterable, Mapping
from typing import Any

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
WIDGET_STATE = "application/vnd.jupyter.widget-state+json"
# The CSS classes by which the course's root widgets are recognized in saved state.
_ROOT_CLASSES = {"stepper", "course-progress"}


def before_save(model: dict[str, Any], **_: Any) -> None:
    """The Jupyter server's pre-save hook."""
    if model["type"] == "notebook":
        remove_course_widgets(model["content"])


def remove_course_widgets(notebook: dict[str, Any]) -> None:
    """Remove the course's widget views and their saved state. Other widgets are kept."""
    displayed_ids = []
    for cell in notebook["cells"]:
        for output in cell.get("outputs", []):
            if WIDGET_VIEW not in output.get("data", {}):
                continue
            if "course_widget" in output.get("metadata", {}):
                del output["data"][WIDGET_VIEW]
            else:
                displayed_ids.append(output["data"][WIDGET_VIEW]["model_id"])
    models = notebook["metadata"].get("widgets", {}).get(WIDGET_STATE, {}).get("state", {})
    _prune_saved_state(models, displayed_ids)


def _prune_saved_state(models: dict[str, Any], displayed_ids: list[str]) -> None:
    """With "Save Widget State" on, JupyterLab stores every frame of every run of a stepper."""
    root_ids = [
        model_id
        for model_id, model in models.items()
        if _ROOT_CLASSES.intersection(model["state"].get("_dom_classes", []))
    ]
    course_ids = _find_descendants(models, root_ids)
    for model_id in course_ids - _find_descendants(models, displayed_ids):
        del models[model_id]
    # A stepper inside the user's own container has no static output, so it keeps one frame.
    for model_id in course_ids & models.keys():
        state = models[model_id]["state"]
        if "reel" in state:
            state["reel"]["images"] = [
                image if index == state.get("position", 0) else None
                for index, image in enumerate(state["reel"]["images"])
            ]


def _find_descendants(models: Mapping[str, Any], root_ids: Iterable[str]) -> set[str]:
    visited_ids, pending_ids = set(), list(root_ids)
    while pending_ids:
        if (model_id := pending_ids.pop()) in models and model_id not in visited_ids:
            visited_ids.add(model_id)
            pending_ids += re.findall(
                r'"IPY_MODEL_([\w-]+)"', json.dumps(models[model_id]["state"])
            )
    return visited_ids
