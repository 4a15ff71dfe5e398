"""Rules about the source as a whole."""

import ast
import re
from collections import defaultdict

from tests.programs import ROOT


def sources(folder):
    return {
        path.relative_to(ROOT): path.read_text("utf-8") for path in ROOT.glob(f"{folder}/**/*.py")
    }


def test_imports_lead_from_benchmarks_to_training_to_the_package():
    for folder, above in (("training", "benchmarks"), ("techtrends", "benchmarks|training")):
        upward = re.compile(rf"^\s*(?:from|import) (?:{above}|tests)\b", re.MULTILINE)
        assert [path for path, text in sources(folder).items() if upward.search(text)] == []


def test_every_fitted_file_has_a_command():
    credits = (ROOT / "techtrends/CREDITS.md").read_text("utf-8").split("## Written for")[0]
    table = (ROOT / "training/__init__.py").read_text("utf-8")
    written = re.findall(r"\b(?:analysis|preprocess|store)/\S+", table)
    made = {path for pattern in written for path in (ROOT / "techtrends").glob(pattern)}
    assert made == {ROOT / "techtrends" / name for name in re.findall(r"`(\S+/\S+\w)`", credits)}
    for name in re.findall(r"^(\w+) +(?:analysis|preprocess|store)/", table, re.MULTILINE):
        assert any((ROOT / "training" / f"{name}{end}").exists() for end in (".py", "/__main__.py"))


def test_no_public_class_name_is_defined_twice():
    places = defaultdict(list)
    for path, text in sources("techtrends").items():
        for node in ast.parse(text).body:
            if isinstance(node, ast.ClassDef) and not node.name.startswith("_"):
                places[node.name].append(str(path))
    assert {name: paths for name, paths in places.items() if len(paths) > 1} == {}
