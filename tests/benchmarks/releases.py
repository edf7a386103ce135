"""The working tree against the git revision that `--against` names."""

from measurement import format_cost_row, measure_interleaved
from watch import WATCH_ONE_DAY, start_watch
from workspaces import write_day_packages, write_scripts


def benchmark_against_revision(harness):
    environments = {"current": harness.environment, "previous": harness.revision_environment}
    suffix = f", against {harness.arguments.against}"

    def create_tasks(line, name, *populate_arguments):
        return [
            harness.create_task(
                harness.get_workspace(f"{side}_{name}", *populate_arguments),
                line,
                environment=environment,
            )
            for side, environment in environments.items()
        ]

    for line in ("--help", "list", "run --day 11"):
        seconds = measure_interleaved(harness.select_size(21), *create_tasks(line, "empty"))
        yield format_cost_row(line + suffix, *seconds, 1)

    day_count = harness.select_size(100 if harness.is_forked else 25, 10)
    # A plugin's day has an example and an input for each part.
    for kind, populate, cases_per_day in (
        ("plugin", write_day_packages, 4),
        ("script", write_scripts, 1),
    ):
        many = create_tasks("run --all --jobs 1", f"{kind}_{day_count}", populate, day_count + 1)
        one = create_tasks("run --all --jobs 1", f"{kind}_1", populate, 1)
        seconds = measure_interleaved(harness.select_size(7), *many, *one)
        case_count = day_count * cases_per_day
        case_seconds = [(seconds[side] - seconds[side + 2]) / case_count for side in (0, 1)]
        yield format_cost_row(f"one case of a {kind}{suffix}", *case_seconds, 1)

    current, previous = (
        start_watch(
            harness,
            harness.get_workspace(f"{side}_watch", write_day_packages, 2),
            WATCH_ONE_DAY,
            environment=environment,
        )
        for side, environment in environments.items()
    )
    with current as save_current, previous as save_previous:
        seconds = measure_interleaved(harness.select_size(31), save_current, save_previous)
    yield format_cost_row(f"a save in watch{suffix}", *seconds, 1)
