"""Nothing that a user has is written over, and one's own earlier result is."""

import os
import subprocess
import sys

import pandas as pd
import pytest

import distsim as ds

TEXT = "the cat ran\nthe dog ran\nthe car\n"


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def files(run, write, tmp_path):
    """A study's folder. Its inputs include some that are of the very kind that the command writes."""
    for name in "ab":
        write(f"texts/{name}.txt", TEXT)
    write("meta.csv", "file,party\na.txt,x\nb.txt,y\n")
    write("stop.txt", "the\n")
    write("vectors/old.txt", "1 2\nowl 0.5 1\n")
    (tmp_path / "soft.txt").symlink_to("vectors/old.txt")
    os.link(tmp_path / "vectors/old.txt", tmp_path / "hard.txt")
    assert run("build texts --stage corpus -o corpus.distsim")[0] == 0
    assert run("concordance texts cat -o lines.csv")[0] == 0
    return contents(tmp_path)


@pytest.mark.parametrize(
    "line",
    [
        "export texts -o texts/a.txt",
        "export -o texts/a.txt texts/b.txt",
        "build -o texts/a.txt texts/b.txt",
        "build texts --metadata meta.csv -o meta.csv",
        "export texts --metadata meta.csv -o meta.csv",
        "export my.txt -o meta.csv",
        "export texts --stop-words stop.txt -o stop.txt",
        "build corpus.distsim -o ./corpus.distsim",
        "export vectors -o vectors/old.txt",
        "export 'vec*/*.txt' -o vectors/old.txt",
        "export vectors -o soft.txt",
        "export vectors -o hard.txt",
        "export texts --stop-words soft.txt -o hard.txt",
        "concordance lines.csv cat --text left -o lines.csv",
        "neighbors texts cat -o meta.csv",
    ],
)
def test_no_command_destroys_an_input(run, files, tmp_path, line):
    status, _, [message] = run(line)
    assert status == 1 and "would be lost" in message
    assert contents(tmp_path) == files


def test_standard_input_is_an_input_too(write):
    path = write("old.txt", "1 2\nowl 0.5 1\n")
    with path.open() as stream:
        command = [sys.executable, "-c", "from distsim._cli import main; main()", "export", "-", "-o", path]
        done = subprocess.run(command, stdin=stream, capture_output=True, text=True)
    assert "also a source" in done.stderr and path.read_text() == "1 2\nowl 0.5 1\n"


@pytest.mark.parametrize(
    "line",
    [
        "build texts -o texts/model.distsim",
        "build texts -o model",
        *(f"export texts --dims 2 -o out.{suffix}" for suffix in ("txt", "bin", "csv", "vec.gz")),
        "export texts --dims 2 --format csv-wide -o out.csv",
        "export texts --format csv-wide -o out.csv",
        "neighbors texts cat -o out.csv",
        "neighbors texts cat -o out.xlsx",
    ],
)
@pytest.mark.filterwarnings("ignore:skipped")
def test_writing_again_over_ones_own_result_is_easy(run, files, line):
    assert [run(line)[0], run(line)[0]] == [0, 0]


SPACE = ds.Space.from_matrix([[1.0, 2.0]], ["owl"])
TABLE = pd.DataFrame({"word": ["owl"], "label": [""]})
WRITERS = {
    "a.model": lambda path: ds.save(SPACE, path),
    "a.txt": lambda path: ds.export(SPACE, path),
    "a.vec.gz": lambda path: ds.export(SPACE, path),
    "a.csv": lambda path: ds.export(SPACE, path),
    "b.csv": lambda path: ds.export(TABLE, path),
    "b.xlsx": lambda path: ds.export(TABLE, path),
}


@pytest.mark.parametrize("name", WRITERS)
@pytest.mark.parametrize("content", ["1914 1918\nThe war years.\n", "\ufeffword,valence\r\nowl,2.5\r\n"])
def test_a_file_of_another_kind_stays(write, tmp_path, name, content):
    path = write(name, content)
    with pytest.raises(FileExistsError, match="delete it first"):
        WRITERS[name](path)
    assert contents(tmp_path) == {path: content.encode()}


@pytest.mark.parametrize("name", WRITERS)
def test_a_write_protected_file_stays(write, name):
    path = write(name, "")  # as `tempfile` leaves one
    WRITERS[name](path)
    path.chmod(0o444)
    with pytest.raises(PermissionError, match="write-protected"):
        WRITERS[name](path)


@pytest.mark.parametrize("name", ["sample.csv", "sample.xlsx"])
def test_running_a_notebook_again_does_not_wipe_the_labels(tmp_path, name):
    path = tmp_path / name
    ds.export(TABLE, path)
    if name.endswith(".csv"):
        path.write_bytes(path.read_bytes().replace(b"owl,", b"owl,bird"))
    else:
        workbook = pytest.importorskip("openpyxl").load_workbook(path)
        workbook.active["B2"] = "bird"
        workbook.save(path)
    labelled = contents(tmp_path)
    with pytest.raises(FileExistsError):
        ds.export(TABLE, path)
    assert contents(tmp_path) == labelled
