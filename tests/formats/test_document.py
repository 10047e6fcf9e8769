import codecs
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from ruamel.yaml import YAML

from phasekeeper.formats.document import FILE_BYTES, load_document, parse_document
from phasekeeper.formats.faults import InvalidInput
from phasekeeper.formats.yaml_text import as_yaml
from tests.formats.scenario_text import STREET_FIGHT, faults

TEXT = "title: Café “Noir”\nsteps:\n  - do: start\n"


def sound(content, name="fight.yaml"):
    document = parse_document(content, name)
    document.require_sound()
    return document


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_any_editors_bytes_give_the_same_values_and_lines(encoding, ending):
    document = sound(TEXT.replace("\n", ending).encode(encoding))
    assert document.data == {"title": "Café “Noir”", "steps": [{"do": "start"}]}
    assert document.line_of(["steps", 0, "do"]) == 3


@pytest.mark.parametrize(
    "title",
    ["Zoë’s ½ mile", "Øl, Þór and Straße", "李小龍", "Привет", "♥♦ 😀", "−1", "→←↑↓ ±×÷", "coding: cp1252 é"],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_name_in_any_script_is_read_as_typed(title, encoding):
    assert sound(f'title: "{title}"\nrules: tactics\n'.encode(encoding)).data["title"] == title


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("title", ["×2", "É", "5 €", "Bob"])
def test_even_a_few_bytes_are_read_as_typed(title, encoding):
    assert sound(f"title: {title}\n".encode(encoding)).data == {"title": title}


def test_one_accent_at_the_end_of_a_long_file_decides_its_encoding():
    assert sound(("# note\n" * 40_000 + "title: Épée").encode("cp1252")).data == {"title": "Épée"}


def test_it_reads_what_the_yaml_library_reads():
    assert sound(STREET_FIGHT).data == YAML(typ="safe", pure=True).load(STREET_FIGHT)


def test_plain_values():
    data = sound("007: [no, NULL, ~, True, '3', 010, -2, 1.5, 1e3, 2024-01-02, 10D, .nan, !!str 4]").data
    assert data == {
        "007": ["no", None, None, True, "3", 10, -2, 1.5, 1000.0, "2024-01-02", "10D", ".nan", "4"]
    }


def test_a_merged_key_keeps_the_line_where_it_was_typed():
    document = sound("a: &a\n  name: A\n  side: red\nb:\n  <<: [*a, {side: blue, at: 1}]\n  Name: B\n")
    assert list(document.data["b"].items()) == [("Name", "B"), ("side", "red"), ("at", 1)]
    assert [document.line_of(["b", key]) for key in ("name", "side", "at", "missing")] == [6, 3, 5, 4]


def test_json_has_lines_and_may_be_indented_with_tabs():
    document = sound(json.dumps({"a": [1, {"b": 'x"\n,]😀'}], "c": None, "d": ""}, indent="\t"))
    assert document.data == {"a": [1, {"b": 'x"\n,]😀'}], "c": None, "d": ""}
    assert document.line_of(["a", 1, "b"]) == 5


def test_text_pasted_from_a_web_page_or_a_chat():
    document = sound("```yaml\na:\n\xa0\xa0b:\xa01\n```\n")
    assert (document.data, document.line_of(["a", "b"])) == ({"a": {"b": 1}}, 3)


def test_tabs_between_values_are_allowed():
    assert sound("a:\t1\t# one\n\t\nb: [1,\t2]\t\n").data == {"a": 1, "b": [1, 2]}


def test_every_tab_indent_is_reported():
    assert faults("a:\n\tb: 1\n  c: 2\n  \td: 3\n", sound) == [
        f"fight.yaml:{line}: This line is indented with a tab. Use ordinary spaces." for line in (2, 4)
    ]


@pytest.mark.parametrize("text", ["a: 1\nb: 2\na: 3\nb: 4", '{"a": 1,\n"b": 2,\n"a": 3,\n"b": 4}'])
def test_every_repeated_key_is_reported(text):
    assert faults(text, sound) == [
        'fight.yaml:3: "a" is given twice, here and on line 1. Remove one.',
        'fight.yaml:4: "b" is given twice, here and on line 2. Remove one.',
    ]


LAUGHS = "a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [{f'*a{n - 1}, ' * 9}]\n" for n in range(1, 30))
CHAIN = "a0: &a0 [x]\n" + "".join(f"a{n}: &a{n} [*a{n - 1}]\n" for n in range(1, 60))


@pytest.mark.parametrize(
    ("content", "line", "words"),
    [
        pytest.param(LAUGHS, 6, "Aliases (*) are past the limit of 100,000", id="aliases"),
        pytest.param(CHAIN, 40, "nested past the limit of 40", id="nesting by aliases"),
        pytest.param("[\n" * 50_000, 41, "nested past the limit of 40", id="nesting"),
        pytest.param("[" * 100 + "]" * 100, 1, "nested past the limit of 40", id="nested JSON"),
        ("a: &a [*a]", 1, 'No anchor (&) called "a" ends above this'),
        ("a: &bandit 1\nb: *bandti", 2, 'Did you mean "bandit"?'),
        ("a: {<<: 3}", 1, "<< takes the alias of a mapping"),
        ("a: !!python/object:os.system x", 1, "tags aren't read"),
        ("a: 1\n---\nb: 2", 3, "A second document"),
        ("{[a]: 1}", 1, "A key can't be a list"),
        ("a: 1\ntitle: Fight: the end", 2, "holds a colon in quotes"),
        ("a: {b: 1\nc: 2\nd: 3", 1, "closing } is missing"),
        ("a: 1\nb: 'open\nc: 2", 2, "closing quote is missing"),
        ("a:\n    b: 1\n  c: 2", 3, "doesn't line up"),
        ('a: "C:\\maps\\x.json"', 1, "write a backslash twice"),
        ("a:\n\u3000b: 1", 2, "a special space"),
        ('{\n// note\n"a": 1}', 2, "can't begin with //"),
        ("a: 1\nb: \x1b[0m", 2, "control character (U+001B)"),
        ("a: 1\nb: \ufffe", 2, "broken or invisible character"),
    ],
)
def test_what_cannot_be_read_gets_its_line_and_a_fix(content, line, words):
    (fault,) = faults(content, sound)
    assert fault.startswith(f"fight.yaml:{line}: ")
    assert words in fault


@pytest.mark.parametrize("content", [b"\x81\x8d\x8f", codecs.BOM_UTF16_LE + b"a\x00b"])
def test_bytes_that_are_no_text(content):
    assert "isn't a text file" in faults(content, sound)[0]


def test_a_huge_file_is_refused_unread():
    assert faults(b"#" * (FILE_BYTES + 1), sound) == ["fight.yaml: This file is past the limit of 16 MB."]


def test_a_missing_file_and_a_folder(tmp_path):
    with pytest.raises(InvalidInput, match="no such file"):
        load_document(tmp_path / "none.yaml")
    with pytest.raises(InvalidInput, match="can't be read"):
        load_document(tmp_path)


_LETTERS = "aZé李😀09 .-_:,#'\"\\[]{}&*!|>%@`?~\n\t\r\0\x7f\x85\xa0\u2028\ufeff"
_TEXTS = st.text(_LETTERS, max_size=40) | st.sampled_from(
    ["<<", "null", "No", "1e3", "10D", "a: b", "a #b", "- a", "a-"]
)
_VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-(2**63), 2**63) | st.floats(-1e6, 1e6, width=32) | _TEXTS,
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(_TEXTS, inner, max_size=4),
)


@settings(max_examples=50)
@given(st.dictionaries(_TEXTS, _VALUES, min_size=1, max_size=4))
def test_written_yaml_reads_back_the_same(data):
    assert json.dumps(sound(as_yaml(data).encode()).data) == json.dumps(data)
