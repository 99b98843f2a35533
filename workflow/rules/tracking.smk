"""One process beside Snakemake mirrors the result files in MLflow."""

import subprocess

from vnfplace.experiments.plan.plan_file import PLAN

trackers = []


def finish_tracking():
    for tracker in trackers:
        tracker.communicate()


onstart:
    if changed := PROJECT.changed_keys():
        print(
            f"vnfplace: {', '.join(changed)} changed since the last run, so {PROJECT.reports}/ will "
            f"be replaced. Earlier results and reports stay in {PROJECT.store}/.",
            file=sys.stderr,
        )
    lift_rate_limit()
    write_plan()
    command = [sys.executable, "-m", "vnfplace.experiments.tracking.follow", PROJECT.results / PLAN]
    # In a session of its own it outlives Ctrl-C or a kill, for long enough to close its runs.
    trackers.append(subprocess.Popen(command, stdin=subprocess.PIPE, start_new_session=True))
