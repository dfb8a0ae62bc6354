"""JSON Schemas of the TOML files, with which an editor completes and checks them."""

import json
import os
from pathlib import Path

from pydantic import BaseModel

from explainer.scenarios import Scenario
from explainer.site.course import Settings

MODELS: dict[str, type[BaseModel]] = {"scenario": Scenario, "course": Settings}


def json_schema(kind: str) -> str:
    schema = {"$schema": "https://json-schema.org/draft/2020-12/schema", **MODELS[kind].model_json_schema()}
    return json.dumps(schema, ensure_ascii=False, indent=2)


def schema_path(course: Path, kind: str) -> Path:
    return Path(os.path.normpath(course.absolute())).parent / "schemas" / f"{kind}.json"
