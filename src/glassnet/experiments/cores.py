"""One thread for each core, shared by all that trains many runs. Kernels release the GIL."""

from concurrent.futures import ThreadPoolExecutor

from joblib import cpu_count

CORES: int = cpu_count()
THREADS = ThreadPoolExecutor(CORES, "trial")
