# snakemake --profile profiles/slurm all
# Add your site's slurm_partition and slurm_account under default-resources.
executor: slurm
jobs: 100
latency-wait: 60

# At least twice the peaks measured at full scale (docs/performance.md), with room to compile.
# Memory is in MB and time in minutes. Larger substrates, stacks and episode counts need more.
default-resources:
  mem_mb: 1000
  runtime: 10
set-resources:
  train: {mem_mb: 2000, runtime: 40}
  baseline: {mem_mb: 1500, runtime: 20}
  evaluate: {mem_mb: 2000, runtime: 15}
  analyse: {mem_mb: 2000, runtime: 10}
