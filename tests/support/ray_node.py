"""One node of a Ray cluster on loopback, with one CPU: `python ray_node.py FOLDER [HEAD_ADDRESS]`.

It prints the cluster's address. When its input closes, as it also does if the test dies, it kills
every process that it started, with no warning to the rest of the cluster.
"""

import os
import sys
from contextlib import suppress

from ray._private.node import Node
from ray._private.parameter import RayParams

QUICK_TO_MISS_A_NODE = {
    "health_check_initial_delay_ms": 0,
    "health_check_period_ms": 500,
    "health_check_failure_threshold": 4,
}


class QuietNode(Node):
    def start_api_server(self, **_):
        """Even with the dashboard and usage statistics off, it would ask for cloud metadata."""


def start(folder, head_address=None):
    own = {"gcs_address": head_address}
    if head_address is None:
        own = {"temp_dir": folder, "no_monitor": True, "_system_config": QUICK_TO_MISS_A_NODE}
    settings = RayParams(
        node_ip_address="127.0.0.1",
        num_cpus=1,
        num_gpus=0,
        resources={"TPU": 0},
        object_store_memory=80 << 20,
        include_dashboard=False,
        include_log_monitor=False,
        min_worker_port=0,
        max_worker_port=0,
        node_manager_port=0,
        dashboard_agent_listen_port=0,
        **own,
    )
    return QuietNode(settings, head_address is None, shutdown_at_exit=False, spawn_reaper=False)


def kill_descendants():
    import psutil  # Ray brings it.

    started = psutil.Process().children(recursive=True)
    for process in started:
        with suppress(psutil.NoSuchProcess):
            process.kill()
    psutil.wait_procs(started, timeout=1)


if __name__ == "__main__":
    try:
        node = start(*sys.argv[1:])
        print(node.gcs_address, flush=True)
        sys.stdin.read()
    finally:
        kill_descendants()
    os._exit(0)
