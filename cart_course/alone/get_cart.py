# Run this before any other cell. It installs cart, if that is missing, as in Colab.
def get_cart(site: str) -> None:
    import importlib.util
    import subprocess
    import sys
    from pathlib import Path
    from urllib.request import urlopen

    if importlib.util.find_spec("cart_course"):
        return
    by_hand = (
        "Download cart-course.zip from the course's site, and put the .whl file that "
        "is in it beside this notebook. In Colab, upload it under Files. Then run this "
        "cell again. Do not type `pip install cart`, which is someone else's package."
    )
    if beside := [*Path().glob("cart_course-*.whl")]:
        wheel = str(max(beside, key=lambda path: path.stat().st_mtime))
    elif not site:
        raise RuntimeError(f"This notebook does not know the site's address. {by_hand}")
    else:
        # A wheel's name holds its version, so ask the site which one it has now.
        try:
            with urlopen(f"{site}/wheel.txt", timeout=30) as reply:
                name = reply.read(100).decode(errors="replace").strip()
        except OSError as error:
            raise RuntimeError(f"{site} gave: {error}. {by_hand}") from None
        if not name.endswith(".whl"):
            raise RuntimeError(f"{site} may need you to sign in. {by_hand}")
        wheel = f"{site}/{name}"

    print("Installing cart...")
    command = [sys.executable, "-m", "pip", "install", "--quiet", wheel]
    done = subprocess.run(command, capture_output=True, text=True, errors="replace")
    if done.returncode:
        raise RuntimeError(f"pip could not install {wheel}\n{done.stderr}")
    importlib.invalidate_caches()
    print("Done.")
