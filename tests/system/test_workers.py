import multiprocessing
import signal
import threading

import pytest

import crib_peg
from crib_peg.system import cores, processes
from crib_peg.system.workers import shared_out


def test_an_error_of_the_user_s_comes_back_from_a_worker_as_it_was():
    def refuse(_):
        raise crib_peg.InputError("no such card", field="hand")

    with pytest.raises(crib_peg.InputError, match=r"^no such card$") as caught:
        list(shared_out(refuse, range(2), 2))
    assert caught.value.field == "hand"


def test_a_process_that_may_have_no_children_does_the_work_itself(monkeypatch):
    monkeypatch.setattr(multiprocessing.current_process(), "daemon", True)
    here = threading.get_native_id()
    assert list(shared_out(lambda _: threading.get_native_id(), range(2), 2)) == [here, here]


def test_threads_give_their_results_in_order(monkeypatch):
    monkeypatch.setattr(cores, "cores", lambda: 4)
    assert cores.on_every_core(abs, range(0, -9, -1)) == list(range(9))


def test_ctrl_c_while_workers_start_is_not_lost(monkeypatch):
    monkeypatch.setattr(processes._Pool, "submit", lambda *_: signal.raise_signal(signal.SIGINT))
    with pytest.raises(KeyboardInterrupt), processes.local_cores(1):
        pass


def test_a_worker_has_one_thread_for_its_solves():
    def threads_used(_):
        return set(cores.on_threads(lambda _: threading.current_thread().name, range(9)))

    assert list(shared_out(threads_used, range(2), 2)) == [{"MainThread"}] * 2
