"""Generated repositories, and the proposals that `aoc adopt` makes for them."""

from types import SimpleNamespace

from aoc_hooks.extensions.adopt.command import adopt_scripts
from aoc_hooks.extensions.adopt.proposal import build_proposal

DAYS = (1, 2, 3, 7, 12)
STDIN_SCRIPT = "print(len(open(0).read()))"


def write_repository(root, files):
    """Write `files`, replacing DD in their names and texts by each of `DAYS`. Return the paths."""
    texts_by_path = {
        name.replace("DD", str(day)): text.replace("DD", str(day))
        for name, text in files.items()
        for day in DAYS
    }
    for path, text in texts_by_path.items():
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_text(text)
    return sorted(texts_by_path)


def propose_entries(root, files):
    """Return the proposed entries for `files`, and the exclusions by reason."""
    proposal = build_proposal(root, write_repository(root, files), {}, None)
    exclusions = {exclusion.reason: exclusion for exclusion in proposal.exclusions}
    return [proposed.entry for proposed in proposal.entries], exclusions


def build_part_functions(parameters, body="return 1", preamble=""):
    return preamble + "".join(f"def part{part}({parameters}):\n    {body}\n" for part in (1, 2))


def run_adopt(workspace, **options):
    """Call the command's function in-process."""
    adopt_scripts(SimpleNamespace(params={"workspace": workspace.root}, obj=None), **options)
