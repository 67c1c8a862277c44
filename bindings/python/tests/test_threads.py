import copy
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
import throng
from conftest import populate, walk


@pytest.fixture
def no_switching():
    """Another thread then runs only when this one lets go of the GIL."""
    usual = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    yield
    sys.setswitchinterval(usual)


def test_other_threads_run_during_a_step(market, no_switching):
    crowd, gate, ran = populate(market, 300), threading.Event(), []
    other = threading.Thread(target=lambda: ran.append(gate.wait()))
    other.start()
    gate.set()
    for _ in range(200):
        if not ran:
            crowd.step(0.5)
    assert ran
    other.join()


def test_threads_that_step_one_crowd_take_turns(market):
    crowd = populate(market, 100)
    serial = copy.copy(crowd)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: crowd.step(0.05), range(200)))
    walk(serial, 200)
    assert crowd.state_hash() == serial.state_hash()


def test_crowds_on_one_mesh_step_side_by_side(market):
    crowds = [populate(market, 100) for _ in range(4)]
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(walk, crowds[1:], [60] * 3))
    walk(crowds[0], 60)
    assert len({crowd.state_hash() for crowd in crowds}) == 1


def test_a_crowd_its_map_and_its_mesh_can_be_changed_while_it_is_stepped(market):
    crowd, done = populate(market, 200), threading.Event()
    layer, tile = crowd.influence.add_layer(), market.polygons()[0]

    def step():
        while not done.is_set():
            crowd.step(0.05)

    with ThreadPoolExecutor(1) as pool:
        stepping = pool.submit(step)
        try:
            for k in range(100):
                crowd.add(market.random_point(k).position)
                crowd.influence.add_source(layer, (k / 4, 0, 0), radius=2)
                market.set_flags(tile.ref, k % 2)
                assert len(crowd.read_all().positions) == 201 + k
        finally:
            done.set()
        stepping.result()
    assert len(throng.Crowd(market).restore(crowd.save()).note) == 0


def run_script(text):
    command = [sys.executable, "-c", f"import signal, threading, throng\n{text}"]
    return subprocess.run(command, capture_output=True, text=True, timeout=120)


def test_python_can_end_while_daemon_threads_step():
    ended = run_script("""
crowd = throng.Crowd(throng.NavMesh.read(throng.bake(throng.Level(grid=[[1] * 9] * 9))))
started = threading.Barrier(3)
def step():
    started.wait()
    while True:
        crowd.step(0.05)
for _ in range(2):
    threading.Thread(target=step, daemon=True).start()
started.wait()
crowd.step(0.05)
""")
    assert (ended.returncode, ended.stderr) == (0, "")


def test_ctrl_c_stops_a_bake_that_would_take_minutes():
    ended = run_script("""
level = throng.Level([(0, 0, 0), (0, 0, 9000), (9000, 0, 0)], [0, 1, 2])
signal.signal(signal.SIGALRM, signal.default_int_handler)
signal.setitimer(signal.ITIMER_REAL, 0.2)
throng.bake(level, threads=1)
""")
    assert "_native.bake" in ended.stderr and ended.stderr.endswith("KeyboardInterrupt\n")
