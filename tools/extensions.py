"""Turns modules in the current folder into extensions beside them. The build hook runs this.

It is a process of its own because mypyc and setuptools change global state, and exit on errors.
"""

import os
import shlex
import subprocess
import sys
import sysconfig
from pathlib import Path

from setuptools import Extension, setup


def generate_c(modules: list[str]) -> list[Extension]:
    from mypyc.build import mypycify

    # The build environment lacks the run-time dependencies, which no compiled module calls.
    arguments = ["--ignore-missing-imports", "--follow-imports=silent", *modules]
    return mypycify(arguments, opt_level="3", debug_level="0", group_name="battletable")


def c_sources(flags: list[str]) -> list[Extension]:
    """Each C file in a package is an extension of the same name."""
    return [
        Extension(".".join(path.with_suffix("").parts), [str(path)], extra_compile_args=flags)
        for path in sorted(Path().glob("battletable*/**/*.c"))
    ]


def build_with_system_compiler(extensions: list[Extension]) -> None:
    command = ["-q", "build_ext", "--inplace"]
    setup(name="battletable", packages=[], ext_modules=extensions, script_args=command)


def build_with_zig(extensions: list[Extension]) -> None:
    """Not through setuptools, which passes another compiler's flags and on Windows needs MSVC."""
    command = [sys.executable, "-m", "ziglang", "cc", "-shared", "-O3", "-g0", "-w", "-DNDEBUG"]
    # Zig would otherwise use all of this processor's instructions, and the wheel may be copied.
    command += ["-mcpu=baseline", "-fwrapv", "-fvisibility=hidden"]
    command += [f"-I{sysconfig.get_path(name)}" for name in ("include", "platinclude")]
    command += shlex.split(os.environ.get("CFLAGS", ""))
    if sys.platform == "win32":
        library = f"python{sysconfig.get_config_var('py_version_nodot')}.lib"
        command += ["-DMS_WIN64", str(Path(sys.base_prefix, "libs", library))]
    elif sys.platform == "darwin":
        command += ["-undefined", "dynamic_lookup"]
    caches = {f"ZIG_{kind}_CACHE_DIR": str(Path("build").resolve()) for kind in ("GLOBAL", "LOCAL")}
    for extension in extensions:
        out = extension.name.replace(".", os.sep) + sysconfig.get_config_var("EXT_SUFFIX")
        includes = [f"-I{folder}" for folder in extension.include_dirs]
        arguments = [*includes, *extension.sources, "-o", out]
        subprocess.run([*command, *arguments], env=os.environ | caches, check=True)


def main(action: str, *modules: str) -> None:
    if action == "probe":
        Path("probe.c").write_text("#include <Python.h>\nvoid *PyInit_probe(void) { return 0; }\n")
        build_with_system_compiler([Extension("probe", ["probe.c"])])
    else:
        build = {"system": build_with_system_compiler, "zig": build_with_zig}[action]
        generated = generate_c(list(modules))
        build([*generated, *c_sources(generated[0].extra_compile_args)])


if __name__ == "__main__":
    main(*sys.argv[1:])
