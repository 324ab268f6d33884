import subprocess
import sys


def test_a_large_module_is_imported_in_small_steps_on_this_thread_and_nothing_more_is():
    script = """if True:
        import sys, threading
        from referee_screen.common.import_steps import import_steps
        ours = lambda: {name for name in sys.modules if name.startswith("referee_screen")}
        wanted, counts = "referee_screen.ui.exporting.dialog", [len(ours())]
        if sys.argv[1] == "steps":
            counts += [len(ours()) for _ in import_steps(wanted)]
            assert max(after - before for before, after in zip(counts, counts[1:])) <= 25, counts
            assert (len(counts) > 100, threading.active_count()) == (True, 1)
        else:
            __import__(wanted)
        print(*sorted(ours()))
    """
    runs = [subprocess.Popen([sys.executable, "-c", script, how], stdout=subprocess.PIPE) for how in ("steps", "plain")]
    in_steps, plainly = (run.communicate()[0].split() for run in runs)
    assert b"referee_screen.ui.exporting.dialog" in plainly
    assert in_steps == plainly
