"""The page that is generated from the .proto comments."""

from tools.field_reference import page

SAMPLE = """
syntax = "proto3";
package battletable.v1;
// Serves.
service Sample {
  // Talks,
  // at length.
  rpc Talk(stream Outer) returns (Outer.Inner);
}
// Outside.
message Outer {
  // Inside.
  message Inner {}
  // This | that.
  optional int32 maybe = 1;
  // Counts.
  map<string, Inner> counts = 2;
  // Always set.
  oneof kind {
    // One.
    Inner inner = 7;
  }
}
"""


def test_each_comment_stands_beside_what_it_describes(tmp_path):
    (tmp_path / "sample.proto").write_text(SAMPLE)
    lines = page(tmp_path).splitlines()
    inner = "[Outer.Inner](#outerinner)"
    assert f"| `Talk` | stream of [Outer](#outer) | {inner} | Talks, at length. |" in lines
    assert r"| `maybe` | 1 | optional int32 | This \| that. |" in lines
    assert f"| `counts` | 2 | map from string to {inner} | Counts. |" in lines
    assert f"| `inner` | 7 | {inner}, in `kind` | One. |" in lines
    assert "The `oneof` `kind`: Always set." in lines
    assert lines[-3:] == ["### Outer.Inner", "", "Inside."]
