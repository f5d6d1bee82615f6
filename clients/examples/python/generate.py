"""Generates the stubs, into battletable/v1/ beside this file."""

import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
PROTOS = HERE.parents[2] / "protos"

outputs = [f"--{kind}_out={HERE}" for kind in ("python", "pyi", "grpc_python")]
protoc = [sys.executable, "-m", "grpc_tools.protoc", f"-I{PROTOS}"]
sys.exit(subprocess.call([*protoc, *outputs, *PROTOS.rglob("*.proto")]))
