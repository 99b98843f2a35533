rerun-incomplete: true
# Priorities already order the jobs, and the default scheduler starts a MIP solver for each choice.
scheduler: greedy
quiet: [reason, host]
