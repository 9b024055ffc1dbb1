"""Clusters that are not as they should be, each made of this test's own processes."""

import os
import subprocess
import sys
import time
from contextlib import ExitStack

import pytest
from distributed import Client

# What each process runs before it starts, to stand for another installation.
WHOLE = ""
LACKING = "import sys; sys.modules['fewest'] = None"
OTHER = "import fewest._native as native; native.SOURCE = 'other'"


class Site(ExitStack):
    def __init__(self, folder):
        super().__init__()
        self.folder, self.contact = folder, folder / "scheduler.json"

    def start(self, *words, **options):
        process = self.enter_context(subprocess.Popen([sys.executable, *words], **options))
        self.callback(process.kill)
        return process

    def dask(self, module, before, *words):
        code = f"{before}\nfrom distributed.cli.{module} import main; main()"
        flags = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        flags += ["--scheduler-file", self.contact]
        return self.start("-c", code, *flags, *words, stderr=subprocess.DEVNULL, cwd=self.folder)

    def scheduler(self, before=WHOLE):
        return self.dask("dask_scheduler", before, "--port", "0")

    def worker(self, before=WHOLE):
        return self.dask("dask_worker", before, "--no-nanny", "--nthreads", "1")

    def census(self, *words, workers=0):
        with Client(scheduler_file=os.fspath(self.contact)) as client:
            while len(client.nthreads()) < workers:
                time.sleep(0.05)
            flags = ["--scheduler", client.scheduler.address, "-o", self.folder / "out"]
        words = ["-m", "fewest.distributed", "census", *words, *flags]
        return self.start(*words, stderr=subprocess.PIPE, text=True)


@pytest.fixture
def site(tmp_path):
    with Site(tmp_path) as site:
        yield site


def test_it_says_what_it_waits_for_and_takes_a_worker_that_comes(site, command):
    site.scheduler()
    job = site.census("--size", "4")
    assert "no worker" in job.stderr.readline()
    site.worker(LACKING)
    assert "lacks the package" in job.stderr.readline()
    site.worker()
    assert job.wait() == 0
    assert (site.folder / "out").read_text() == command("enumerate", "--size", 4)


def test_another_release_is_refused_and_a_lost_scheduler_is_a_limit(site):
    scheduler = site.scheduler()
    site.worker(OTHER)
    job = site.census("--size", "6", "--shards", "7776", workers=1)
    said = job.communicate()[1]
    assert (job.returncode, "the worker tcp://" in said, "source other" in said) == (2, True, True)

    site.worker()
    job = site.census("--size", "6", "--shards", "7776", workers=2)
    while job.poll() is None and not any(site.folder.glob("*/*.txt")):
        time.sleep(0.01)
    scheduler.kill()
    said = job.communicate()[1]
    assert (job.returncode, "resumes" in said, "Traceback" in said) == (3, True, False), said


def test_a_scheduler_needs_no_package(site, command):
    site.scheduler(LACKING)
    site.worker()
    assert site.census("--size", "4").wait() == 0
    assert (site.folder / "out").read_text() == command("enumerate", "--size", 4)
