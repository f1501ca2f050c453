import subprocess
import sys

FIRST_SAVES = """
from concurrent.futures import ThreadPoolExecutor
from pacman_nodes.files.saving import saving_alone

def save(_):
    with saving_alone(), saving_alone():
        pass

with ThreadPoolExecutor(4) as threads:
    list(threads.map(save, range(4)))
"""


def test_threads_that_make_a_runs_first_saves_together_do_not_lock_each_other_out():
    assert subprocess.run([sys.executable, "-c", FIRST_SAVES], check=False, timeout=60).returncode == 0
