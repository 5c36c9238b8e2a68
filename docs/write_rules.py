"""Writes `rules.md` from the rules' own declarations: `python docs/write_rules.py`."""

from pathlib import Path

from flake8_openmed_effects.rules.codes import RULES, explanations

PAGE = Path(__file__).with_name("rules.md")
LANGUAGES = {".py": "python", ".json": "json", ".toml": "toml"}
INTRODUCTION = """\
# Rules

`openmed-effects explain CODE` prints the same text. The status of a run is that of the
lowest code that fails, `effect_paths_verified` if none does, and
`effect_inventory_failed` after a bug of ours.

A manifest row is the only way past OME1xx, and there is none past OME2xx. A `noqa` that
names its code waives an OME3xx finding on its line.
"""


def page() -> str:
    lines = [INTRODUCTION, "| Code | Finding | Status |", "|---|---|---|"]
    for code, rule in RULES.items():
        lines.append(f"| [{code}](#{code.lower()}) | {rule.title} | `{rule.status}` |")
    for code, rule in RULES.items():
        text = explanations()[code]
        lines += [
            "",
            f"## {code}",
            "",
            f"**{rule.title}.** {text.why}",
            "",
            text.advice,
        ]
        changed = {n: t for n, t in text.good.items() if text.bad.get(n) != t}
        for heading, files in ("Fails with", text.bad), ("Passes with", changed):
            for number, (name, content) in enumerate(files.items()):
                lead = "and" if number else heading
                language = LANGUAGES[Path(name).suffix]
                lines += ["", f"{lead} `{name}`:", "", f"```{language}\n{content}```"]
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
