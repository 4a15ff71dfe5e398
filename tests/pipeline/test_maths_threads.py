import os
import subprocess
import sys

UPDATE = """
from threadpoolctl import threadpool_info
from techtrends.cli import main

main(["update"], standalone_mode=False)
print(max([1, *(pool["num_threads"] for pool in threadpool_info() if "openblas" in str(pool))]))
"""


def test_a_command_does_its_maths_in_one_thread():
    unset = {name: value for name, value in os.environ.items() if name != "OPENBLAS_NUM_THREADS"}
    assert subprocess.check_output([sys.executable, "-c", UPDATE], env=unset).split() == [b"1"]
