"""The build backend of PEP 517: packs the Python package and mgc's distribution into a wheel.

As a script, it writes the wheel into the folder that is its argument.
"""

import base64
import hashlib
import re
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = 'source releng/dist/platform.sh && releng/dist.sh >&2 && echo "py3-none-$wheel_tag $dist"'


def build_wheel(wheel_directory: str, config_settings: object = None, metadata_directory: object = None) -> str:
    tag, compiler = subprocess.check_output(["bash", "-c", BUILD], cwd=ROOT, text=True).strip().split(" ", 1)
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    version = re.findall(r"<version>(.*)</version>", (ROOT / "pom.xml").read_text("utf-8"))[0]
    stem = f"{project['name']}-{version}"
    fields = {"Name": project["name"], "Version": version, "Summary": project["description"]}
    descriptions = {
        "METADATA": [
            "Metadata-Version: 2.1",
            *(f"{key}: {value}" for key, value in fields.items()),
            f"Requires-Python: {project['requires-python']}",
            *(f"Requires-Dist: {dependency}" for dependency in project["dependencies"]),
        ],
        "WHEEL": ["Wheel-Version: 1.0", "Generator: wheel_backend", "Root-Is-Purelib: false", f"Tag: {tag}"],
        "entry_points.txt": ["[console_scripts]", *(f"{name} = {to}" for name, to in project["scripts"].items())],
    }
    folders = {
        ROOT / "python" / "mountaingoat": "mountaingoat",
        Path(compiler): "mountaingoat/compiler",
    }

    target = Path(wheel_directory, f"{stem}-{tag}.whl")
    record = []
    with zipfile.ZipFile(target, "w") as wheel:

        def add(name: str, content: bytes, mode: int = 0o100644) -> None:
            entry = zipfile.ZipInfo(name)
            entry.external_attr = mode << 16
            wheel.writestr(entry, content, zipfile.ZIP_DEFLATED, compresslevel=1)
            digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).decode().rstrip("=")
            record.append(f"{name},sha256={digest},{len(content)}\n")

        for folder, place in folders.items():
            for file in sorted(folder.rglob("*")):
                if file.is_file() and file.suffix != ".pyc":
                    add(f"{place}/{file.relative_to(folder).as_posix()}", file.read_bytes(), file.stat().st_mode)
        for name, lines in descriptions.items():
            add(f"{stem}.dist-info/{name}", "".join(f"{line}\n" for line in lines).encode())
        add(f"{stem}.dist-info/RECORD", "".join([*record, f"{stem}.dist-info/RECORD,,\n"]).encode())
    return target.name


if __name__ == "__main__":
    print(Path(sys.argv[1], build_wheel(sys.argv[1])))
