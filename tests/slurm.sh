#!/usr/bin/env bash
# Run the miniature study through a real single-node Slurm, and compare its tables with a local run.
#
# As root, after `apt-get install slurm-wlm munge iproute2` and `make env`. The daemons live in
# namespaces of their own, on loopback, and end with the script. Further arguments go to Snakemake.
set -euo pipefail

if [ -z "${VNFPLACE_INSIDE:-}" ]; then
  VNFPLACE_INSIDE=1 exec unshare --net --uts --pid --fork --kill-child --mount-proc "$0" "$@"
fi
hostname localhost
ip link set lo up
ip address add 127.0.0.2/8 dev lo  # glibc resolves no IPv4 name while 127.0.0.1 is the only address

repository=$(cd "$(dirname "$0")/.." && pwd)
export PATH="$repository/.venv/bin:$PATH"
scratch=$(mktemp -d)
echo "Working in $scratch, which is kept if anything fails"
chmod 755 "$scratch"
cd "$scratch"

mungekey --create --keyfile "$scratch/key"
munged --force --key-file "$scratch/key" --socket "$scratch/munge" \
  --pid-file "$scratch/munge.pid" --log-file "$scratch/munge.log" --seed-file "$scratch/seed"

# The executor unsets SLURM_CONF, so the config takes the default place, for these processes only.
mount -t tmpfs tmpfs /etc/slurm
mkdir state spool
cat >/etc/slurm/slurm.conf <<CONF
ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
SlurmUser=root
AuthInfo=socket=$scratch/munge
StateSaveLocation=$scratch/state
SlurmdSpoolDir=$scratch/spool
SlurmctldPidFile=$scratch/slurmctld.pid
SlurmdPidFile=$scratch/slurmd.pid
SlurmctldLogFile=$scratch/slurmctld.log
SlurmdLogFile=$scratch/slurmd.log
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU_Memory
SchedulerParameters=batch_sched_delay=0,sched_interval=1
MinJobAge=3600
NodeName=localhost NodeAddr=127.0.0.1 CPUs=$(nproc) RealMemory=4000
PartitionName=main Nodes=localhost Default=YES State=UP
CONF
slurmctld
slurmd
for _ in $(seq 60); do
  [ "$(sinfo --noheader --format %T)" = idle ] && break
  sleep 1
done

study=(all --configfile config/smoke.yaml "$@")
vnfplace init local && (cd local && snakemake --cores 2 "${study[@]}")
vnfplace init cluster
# This Slurm keeps no accounts, so Snakemake must ask squeue.
(cd cluster && timeout -k 30 3000 snakemake --profile profiles/slurm --slurm-status-command squeue \
  --slurm-init-seconds-before-status-checks 5 "${study[@]}")

diff -r {local,cluster}/results/smoke/reports/tables
echo "$(squeue --noheader --states COMPLETED | wc -l) Slurm jobs gave the tables of the local run"
rm -rf "$scratch"
