"""The page as one script and one style sheet. Fetched file by file, it costs more than most tests do."""

import re
import shutil
import subprocess

from service.web.page import FOLDER

_SHEET = re.compile(r'<link rel="stylesheet" href="([^"]+)" />')


def bundle_page(folder):
    """Writes a copy of the page there. Its code is only joined, and is neither rewritten nor shortened."""
    assert shutil.which("esbuild"), "The browser tests need esbuild: apt install esbuild"
    shutil.copytree(FOLDER, folder, dirs_exist_ok=True)
    joining = ["--bundle", "--format=esm", "--tree-shaking=false", "--charset=utf8", "--log-level=warning"]
    subprocess.run(["esbuild", FOLDER / "main.js", *joining, f"--outfile={folder}/main.js"], check=True)
    index = (FOLDER / "index.html").read_text()
    first, *others = sheets = _SHEET.findall(index)
    (folder / first).write_text("".join((FOLDER / sheet).read_text() for sheet in sheets))
    (folder / "index.html").write_text(_SHEET.sub(lambda link: "" if link[1] in others else link[0], index))
    return folder
