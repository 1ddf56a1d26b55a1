"""PDF files, written by hand from made-up text."""

import zlib

import pytest

import distsim as ds

IMAGE = "q 500 0 0 700 50 50 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q"
DAMAGED = ("/Filter /FlateDecode", b"not what zlib makes, and far from empty" * 3)
# For each /Rotate, a transform under which upright text is shown upright again.
UNDO_ROTATION = {90: "0 1 -1 0 800 0", 180: "-1 0 0 -1 800 800", 270: "0 -1 1 0 0 800"}


def at(x, y, text):
    return f"BT /F 10 Tf {x} {y} Td ({text}) Tj ET\n"


def pdf(*pages, rotate=0, count=None):
    """Each page is its drawing instructions, or a stream's settings and bytes."""
    kids = " ".join(f"{4 + 2 * number} 0 R" for number in range(len(pages)))
    objects = [
        b"<< /Type /Catalog /Pages 2 0 R >>",
        f"<< /Type /Pages /Kids [{kids}] /Count {count or len(pages)} >>".encode(),
        b"<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>",
    ]
    for page in pages:
        settings, content = page if isinstance(page, tuple) else ("/Filter /FlateDecode", zlib.compress(page.encode()))
        objects.append(
            f"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 800 800] /Rotate {rotate} "
            f"/Resources << /Font << /F 3 0 R >> >> /Contents {len(objects) + 2} 0 R >>".encode()
        )
        objects.append(f"<< /Length {len(content)} {settings} >>\nstream\n".encode() + content + b"\nendstream")
    body = b"%PDF-1.4\n"
    table = b"xref\n0 %d\n0000000000 65535 f \n" % (len(objects) + 1)
    for number, content in enumerate(objects, 1):
        table += b"%010d 00000 n \n" % len(body)
        body += b"%d 0 obj\n%s\nendobj\n" % (number, content)
    return body + table + b"trailer\n<< /Size %d /Root 1 0 R >>\nstartxref\n%d\n%%%%EOF" % (len(objects) + 1, len(body))


@pytest.fixture
def texts(write):
    return lambda content, **options: ds.read(write("a.pdf", content), **options).texts.tolist()


@pytest.mark.parametrize("rotate", [90, 180, 270])
def test_turned_pages(texts, rotate):
    page = at(70, 700, "Owls nest in") + at(70, 688, "old trees.") + at(70, 500, "Elk graze.") + at(400, 30, "7")
    expected = ["Owls nest in\nold trees.", "Elk graze."]
    assert texts(pdf(page, rotate=rotate)) == expected
    assert texts(pdf(f"{UNDO_ROTATION[rotate]} cm {page}", rotate=rotate)) == expected
    assert texts(pdf(f"{UNDO_ROTATION[rotate]} cm {page}")) == expected


def test_columns_are_read_downward_whatever_the_order_of_drawing(texts):
    def column(x, name):
        return [at(x, 700 - 12 * row - 12 * (row // 3), f"{name} side has line {row}.") for row in range(6)]

    rows = zip(column(400, "Right"), column(70, "Left"))
    read = texts(pdf("".join(right + left for right, left in rows)))
    assert [text.split()[0] for text in read] == ["Left", "Left", "Right", "Right"]


@pytest.mark.parametrize(
    ("size", "rise", "small", "expected"),
    [(6, 4, "12", "The treaty kept"), (6, 4, "3,4", "The treaty kept"), (6, 4, "st", "The treatyst kept")]
    + [(6, -2, "2", "The treaty2 kept"), (10, 0, "12", "The treaty12 kept")],
)
def test_note_numbers(texts, size, rise, small, expected):
    page = f"BT /F 10 Tf 70 700 Td (The treaty) Tj /F {size} Tf {rise} Ts ({small}) Tj /F 10 Tf 0 Ts ( kept) Tj ET"
    assert texts(pdf(page)) == [expected]


def test_running_heads(texts):
    bodies = ["Owls nest in", "old trees.", "Elk graze.", "Elk graze.", "Elk graze.", "Yaks rest."]
    heads = ["Harbor Board Report", "Chapter One"] * 3
    pages = [
        at(70, 760, head) + at(70, 700, body) + at(70, 30, f"Page {number} of 6")
        for number, (head, body) in enumerate(zip(heads, bodies), 1)
    ]
    assert " ".join(texts(pdf(*pages), clean=())).count("Harbor") == 3
    assert texts(pdf(*pages)) == ["Owls nest in\nold trees.", *bodies[2:]]
    assert "Harbor Board Report" in texts(pdf(*pages[:4]), clean="heads")  # on two pages only


def test_a_line_that_tops_pages_far_apart_is_no_head(texts):
    tops = ["Miller", "Ash", "Birch", "Miller", "Cole", "Dale", "Miller"]
    pages = [at(70, 760, top) + at(70, 700, "I stay.") for top in tops]
    assert texts(pdf(*pages), clean="heads").count("Miller") == 3


def test_lost_pages(texts):
    page = at(70, 700, "Owls nest.")
    with pytest.warns(UserWarning, match=r"3 of 4 pages, which are images \(p. 2, 3, 4\).*OCR"):
        assert texts(pdf(page, IMAGE, IMAGE, IMAGE)) == ["Owls nest."]
    for damaged in (DAMAGED, ("/Filter /Unknown", b"owl")):
        with pytest.warns(UserWarning, match=r"1 of 3 pages, which are damaged \(p. 2\)"):
            assert texts(pdf(page, damaged, page)) == ["Owls nest."] * 2
    with pytest.warns(UserWarning, match="2 of 3 pages, which are missing"):
        texts(pdf(page, count=3))
    with pytest.raises(ValueError, match="damaged, and no page"):
        texts(pdf(DAMAGED))
    assert texts(pdf(page, "", IMAGE + "\n" + page)) == ["Owls nest."] * 2  # a blank page and a picture lose no words


def test_a_letter_that_the_font_does_not_name(texts):
    with pytest.warns(UserWarning, match="1 characters whose font"):
        assert texts(pdf(at(70, 700, r"\001Owls nest."))) == ["Owls nest."]


def test_a_crowded_page_compares_no_pairs_of_boxes(texts, monkeypatch):
    monkeypatch.delattr("pdfminer.layout.LTLayoutContainer.group_textboxes")
    words = [f"W{number}" for number in range(400)]
    page = "".join(at(10 + 70 * (number % 10), 780 - 19 * (number // 10), word) for number, word in enumerate(words))
    assert texts(pdf(page)) == words
