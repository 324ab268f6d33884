"""Installs the program as its users do, then runs the demo and exports a map from another folder."""

import argparse
import os
import subprocess
import sys
import tarfile
import tempfile
import time
import venv
from pathlib import Path

from bootstrap_platform import HOST

ROOT = Path(__file__).resolve().parent.parent
SCRIPTS, EXE = HOST.scripts, HOST.exe
PIP = ("-m", "pip", "--disable-pip-version-check", "--no-input", "install")
PATIENCE = 90  # seconds


def run(*command: str | Path, cwd: Path, env: dict[str, str] | None = None) -> str:
    done = subprocess.run(command, cwd=cwd, env=env, capture_output=True, text=True, check=False)
    if done.returncode:
        sys.exit(f"{' '.join(map(str, command))} failed:\n{done.stdout}{done.stderr}")
    return done.stdout.strip()


def wheel_from_sdist(scratch: Path) -> Path:
    build = (sys.executable, "-m", "hatchling", "build", "--directory", scratch, "--target")
    run(*build, "sdist", cwd=ROOT)
    [sdist] = scratch.glob("*.tar.gz")
    with tarfile.open(sdist) as archive:
        archive.extraction_filter = getattr(tarfile, "data_filter", None)  # the first Python 3.11s have none
        archive.extractall(scratch)
    run(*build, "wheel", cwd=scratch / sdist.name.removesuffix(".tar.gz"))
    return next(scratch.glob("*.whl"))


def check_resources(package: Path) -> None:
    shipped = package / "_resources"
    for source, target in ((ROOT / "resources", shipped), (ROOT / "docs", shipped / "docs")):
        for file in source.rglob("*.*"):
            if not file.name.startswith(".") and not (target / file.relative_to(source)).exists():
                sys.exit(f"{file.relative_to(ROOT)} is not in {shipped}.")


def try_program(program: Path, scratch: Path, **more: str) -> dict[str, str]:
    home, elsewhere = scratch / "home", scratch / "elsewhere"
    elsewhere.mkdir()
    env = {name: value for name, value in os.environ.items() if not name.startswith(("PYTHON", "QT_"))}
    env |= {"REFEREE_SCREEN_HOME": str(home), "QT_QPA_PLATFORM": "offscreen", **more}
    env["QT_QPA_FONTDIR"] = str(elsewhere)  # offscreen on Windows, Qt complains if its own font folder is missing
    said = scratch / "said.txt"
    with said.open("wb") as output:
        window = subprocess.Popen([program, "--demo"], cwd=elsewhere, env=env, stdout=output, stderr=output)
    # The first backup is made only once the window has been up for a while.
    deadline = time.monotonic() + PATIENCE
    while (
        not (is_up := any(home.glob("data/backups/*/*.zip"))) and window.poll() is None and time.monotonic() < deadline
    ):
        time.sleep(0.1)
    window.kill()
    window.wait()
    lines = [line for file in (said, *home.glob("logs/*")) for line in file.read_text("utf-8", "replace").splitlines()]
    complaints = [line for line in lines if "This plugin does not support" not in line]
    if complaints or not is_up:
        sys.exit("\n".join([f"{program} did not run the demo cleanly.", *complaints]))
    run(program, "export", home / "data" / "The Unclosed City.delve", "map.png", cwd=elsewhere, env=env)
    if not (elsewhere / "map.png").read_bytes().startswith(b"\x89PNG"):
        sys.exit(f"{program} did not export a map.")
    return env


def check_wheel(scratch: Path) -> None:
    """Borrows this environment's dependencies, so it is quick and needs no network."""
    site = scratch / "site"
    run(sys.executable, *PIP, "--no-deps", "--no-index", "--target", site, wheel_from_sdist(scratch), cwd=scratch)
    check_resources(site / "referee_screen")
    env = try_program(site / "bin" / f"referee-screen{EXE}", scratch, PYTHONPATH=str(site))
    where = "from referee_screen.common.resources import resource; print(resource('docs', 'installing.md'))"
    found = Path(run(sys.executable, "-c", where, cwd=scratch / "elsewhere", env=env))
    if not (found.is_relative_to(site.resolve()) and found.is_file()):
        sys.exit(f"The installed wheel looks for its manual at {found}.")


def check_fresh(requirement: str | Path, scratch: Path) -> None:
    home = scratch / "environment"
    venv.create(home, with_pip=True)
    run(home / SCRIPTS / f"python{EXE}", *PIP, requirement, cwd=scratch)
    check_resources(next(home.rglob("site-packages/referee_screen")))
    try_program(home / SCRIPTS / f"referee-screen{EXE}", scratch)


def check_frozen(folder: Path, scratch: Path) -> None:
    program = folder / f"referee-screen{EXE}"
    check_resources(folder / "_internal" / "referee_screen")
    env = try_program(program, scratch, **({} if EXE else {"PATH": ""}))
    found = int(run(program, cwd=scratch, env={**env, "REFEREE_SCREEN_CHECK_SELF": "1"}))
    wanted = len([*(ROOT / "referee_screen").rglob("*.py")]) - 2  # less the package itself, and its __main__
    if found < wanted:
        sys.exit(f"{program} has {found} of the program's {wanted} modules.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fresh", action="store_true", help="in new environments, and from the latest commit too")
    ways = {"The wheel": check_wheel}
    if parser.parse_args().fresh:
        ways = {
            "The wheel": lambda scratch: check_fresh(wheel_from_sdist(scratch), scratch),
            "The install from git": lambda scratch: check_fresh(f"git+{ROOT.as_uri()}", scratch),
        }
    for name, check in ways.items():
        with tempfile.TemporaryDirectory() as scratch:
            check(Path(scratch))
        print(f"{name} runs the demo and exports a map.")


if __name__ == "__main__":
    main()
