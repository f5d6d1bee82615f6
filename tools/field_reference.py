"""Write docs/protocol-fields.md from the .proto comments, or check that it is current."""

import argparse
import sys
import tempfile
from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path

from google.protobuf.descriptor_pb2 import (
    DescriptorProto,
    EnumDescriptorProto,
    FieldDescriptorProto,
    FileDescriptorProto,
    FileDescriptorSet,
)
from grpc_tools import protoc

ROOT = Path(__file__).resolve().parent.parent
PROTOS = ROOT / "protos"
PAGE = ROOT / "docs" / "protocol-fields.md"

_PACKAGE = ".battletable.v1."
#: What a client needs first comes first; any other file follows, by name.
_FIRST = ["table_service", "update", "refusal", "table", "lobby_service"]
_INTRODUCTION = """\
# Protocol reference

Every call, message and field of the package `battletable.v1`. The [protocol guide](protocol.md)
shows how they are used. `make protos` generates this page from the comments in the .proto files.
"""

Place = tuple[int, ...]


def page(protos: Path = PROTOS) -> str:
    sources = sorted(_parse(protos), key=_rank)
    contents = [f"- [{_file_name(file)}](#{_anchor(_file_name(file))})" for file in sources]
    blocks = [block for file in sources for block in _File(file).blocks() if block]
    return "\n\n".join([_INTRODUCTION.strip(), "\n".join(contents), *blocks]) + "\n"


def _parse(protos: Path) -> list[FileDescriptorProto]:
    with tempfile.TemporaryDirectory() as scratch:
        out = Path(scratch) / "descriptors"
        includes = [f"-I{protos}", f"-I{files('grpc_tools') / '_proto'}"]
        sources = map(str, protos.rglob("*.proto"))
        if protoc.main(["protoc", *includes, "--include_source_info", f"-o{out}", *sources]):
            sys.exit("protoc failed")
        return list(FileDescriptorSet.FromString(out.read_bytes()).file)


def _rank(file: FileDescriptorProto) -> tuple[int, str]:
    stem = Path(file.name).stem
    return _FIRST.index(stem) if stem in _FIRST else len(_FIRST), stem


def _file_name(file: FileDescriptorProto) -> str:
    return Path(file.name).name


class _File:
    """protoc names each comment's place by the field numbers and indexes that lead to it."""

    def __init__(self, file: FileDescriptorProto) -> None:
        self._file = file
        self._places = {tuple(at.path): at for at in file.source_code_info.location}

    def blocks(self) -> Iterator[str]:
        file = self._file
        yield f"## {_file_name(file)}"
        yield self._comment((file.PACKAGE_FIELD_NUMBER,))
        for at in self._places.values():
            yield from map(_prose, at.leading_detached_comments)
        for index, service in enumerate(file.service):
            place = (file.SERVICE_FIELD_NUMBER, index)
            yield from (f"### {service.name}", self._comment(place))
            rows = [
                [
                    f"`{call.name}`",
                    "stream of " * call.client_streaming + _link(call.input_type),
                    "stream of " * call.server_streaming + _link(call.output_type),
                    self._comment((*place, service.METHOD_FIELD_NUMBER, number)),
                ]
                for number, call in enumerate(service.method)
            ]
            yield _table(["Call", "Takes", "Gives", "Meaning"], rows)
        for index, message in enumerate(file.message_type):
            yield from self._message(message, "", (file.MESSAGE_TYPE_FIELD_NUMBER, index))
        for index, enum in enumerate(file.enum_type):
            yield from self._enum(enum, "", (file.ENUM_TYPE_FIELD_NUMBER, index))

    def _message(self, message: DescriptorProto, outer: str, place: Place) -> Iterator[str]:
        name = outer + message.name
        yield from (f"### {name}", self._comment(place))
        rows = [
            [
                f"`{field.name}`",
                str(field.number),
                _field_type(field, message),
                self._comment((*place, message.FIELD_FIELD_NUMBER, index)),
            ]
            for index, field in enumerate(message.field)
        ]
        yield _table(["Field", "Number", "Type", "Meaning"], rows)
        for index, oneof in enumerate(message.oneof_decl):
            if comment := self._comment((*place, message.ONEOF_DECL_FIELD_NUMBER, index)):
                yield f"The `oneof` `{oneof.name}`: {comment}"
        for index, inner in enumerate(message.nested_type):
            if not inner.options.map_entry:
                at = (*place, message.NESTED_TYPE_FIELD_NUMBER, index)
                yield from self._message(inner, f"{name}.", at)
        for index, enum in enumerate(message.enum_type):
            yield from self._enum(enum, f"{name}.", (*place, message.ENUM_TYPE_FIELD_NUMBER, index))

    def _enum(self, enum: EnumDescriptorProto, outer: str, place: Place) -> Iterator[str]:
        yield from (f"### {outer}{enum.name}", self._comment(place))
        rows = [
            [
                f"`{value.name}`",
                str(value.number),
                self._comment((*place, enum.VALUE_FIELD_NUMBER, i)),
            ]
            for i, value in enumerate(enum.value)
        ]
        yield _table(["Value", "Number", "Meaning"], rows)

    def _comment(self, place: Place) -> str:
        return _prose(self._places[place].leading_comments) if place in self._places else ""


def _field_type(field: FieldDescriptorProto, message: DescriptorProto) -> str:
    for entry in message.nested_type:
        if entry.options.map_entry and field.type_name.endswith(f".{entry.name}"):
            return "map from {} to {}".format(*(_field_type(part, entry) for part in entry.field))
    scalar = FieldDescriptorProto.Type.Name(field.type).removeprefix("TYPE_").lower()
    kind = _link(field.type_name) if field.type_name else scalar
    if field.label == field.LABEL_REPEATED:
        return f"repeated {kind}"
    if field.proto3_optional:
        return f"optional {kind}"
    if field.HasField("oneof_index"):
        return f"{kind}, in `{message.oneof_decl[field.oneof_index].name}`"
    return kind


def _link(type_name: str) -> str:
    if not type_name.startswith(_PACKAGE):
        return type_name.lstrip(".")
    name = type_name.removeprefix(_PACKAGE)
    return f"[{name}](#{_anchor(name)})"


def _anchor(heading: str) -> str:
    return heading.lower().replace(".", "")


def _prose(comment: str) -> str:
    return "\n".join(line.strip() for line in comment.strip().splitlines())


def _table(headings: list[str], rows: list[list[str]]) -> str:
    lines = [headings, ["---"] * len(headings), *rows] if rows else []
    cells = ([" ".join(cell.split()).replace("|", r"\|") for cell in line] for line in lines)
    return "\n".join(f"| {' | '.join(line)} |" for line in cells)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="change nothing; fail if out of date")
    check, text = parser.parse_args().check, page()
    if not check:
        PAGE.write_text(text, encoding="utf-8", newline="\n")
    elif not PAGE.exists() or PAGE.read_text(encoding="utf-8") != text:
        sys.exit(f"Out of date; run `make protos`: {PAGE.relative_to(ROOT)}")


if __name__ == "__main__":
    main()
