"""The pages on the model file and on loading are current."""
import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import tap

DOCS = tap.SOURCE_DIR / "docs"
DEEM = tap.BUILD_DIR / "tools/deem"
REFERENCE = (DOCS / "model.md").read_text(encoding="utf-8")


def test_the_pictures_show_what_the_library_computes():
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run([sys.executable, DOCS / "curves/draw.py", DEEM, folder], check=True)
        drawn = {path.name: path.read_text() for path in Path(folder).iterdir()}
    kept = {path.name: path.read_text() for path in (DOCS / "curves").glob("*.svg")}
    assert drawn == kept, 'run "make pictures"'
    assert set(re.findall(r"curves/(\w+\.svg)", REFERENCE)) == set(kept)


def test_the_reference_has_every_key_choice_and_stock_curve():
    schema = json.loads((tap.SOURCE_DIR / "curves/model.schema.json").read_text())
    words = list(json.loads((tap.SOURCE_DIR / "curves/stock.json").read_text())["curves"])
    for kind in schema, *schema["definitions"].values():
        for key, rule in kind.get("properties", {}).items():
            words += [key, *rule.get("else", rule).get("enum", [])]
    missing = [word for word in words if f"`{word}`" not in REFERENCE]
    assert not missing, missing


tap.main(globals())
