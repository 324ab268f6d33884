"""Where the frozen program starts."""

import multiprocessing
import os
import sys


def check_self() -> int:
    """Imports every module and starts a worker, since a part that was left out shows only when it is wanted."""
    import importlib
    import pkgutil

    import referee_screen

    names = [module.name for module in pkgutil.walk_packages(referee_screen.__path__, "referee_screen.")]
    for name in names:
        if not name.endswith("__main__"):
            importlib.import_module(name)
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        print(pool.apply_async(len, (names,)).get(60))
    return 0


if __name__ == "__main__":
    # A worker process is this same program, and must not get as far as opening a window.
    multiprocessing.freeze_support()
    from referee_screen.cli.main import main

    sys.exit(check_self() if os.environ.get("REFEREE_SCREEN_CHECK_SELF") else main())
