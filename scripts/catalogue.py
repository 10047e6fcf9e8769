"""Draws the catalogue for translators from the source: `python scripts/catalogue.py`.

It writes lang/en.json and lang/languages.json, and gives every translation the same keys as the English.
"""

import ast
import json
import re
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
LANG = ROOT / "foundry-module" / "lang"
_CALL = re.compile(r"""(?<![\w.$])(?<!function )t\(\s*("(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')?(\s*[,)])?""")


def python_templates(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Call) and getattr(node.func, "id", None) == "say":
            if not isinstance(node.args[0], ast.Constant):
                raise ValueError(f"{path}:{node.lineno}: say() needs a literal, or it can't be translated.")
            yield node.args[0].value


def script_templates(path):
    source = path.read_text("utf-8")
    for call in _CALL.finditer(source):
        if not (call[1] and call[2]):
            line = source.count("\n", 0, call.start()) + 1
            raise ValueError(f"{path}:{line}: t() needs a literal, or it can't be translated.")
        yield ast.literal_eval(call[1])


def wanted_files():
    """By path, what each file should hold."""
    found = {template for path in (ROOT / "server").rglob("*.py") for template in python_templates(path)}
    found |= {template for path in LANG.parent.rglob("*.js") for template in script_templates(path)}
    files = {LANG / "en.json": {template: template for template in sorted(found)}}
    for path in sorted(set(LANG.glob("*.json")) - {LANG / "en.json", LANG / "languages.json"}):
        translated = json.loads(path.read_text("utf-8"))
        files[path] = {template: translated.get(template, "") for template in sorted(found)}
    return files | {LANG / "languages.json": [path.stem for path in files]}


if __name__ == "__main__":
    for path, content in wanted_files().items():
        path.write_text(json.dumps(content, indent=2, ensure_ascii=False) + "\n", "utf-8", newline="\n")
