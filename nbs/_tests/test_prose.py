import gzip
import sys

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from helpers import cells
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure

import distsim as ds

HTML = """<!DOCTYPE html><html><head><title>Site</title><style>p {color: red}</style></head><body>
<nav><a href="/">Home</a></nav><h1><b>O</b>wl&nbsp;cr&egrave;me</h1><!-- note --><script>var x = "<p>";</script>
<p hidden>Secret<table><tr><td>bat<br>yak<td>jay</table></body></html>elk"""
TEI = """<?xml version="1.0" encoding="ISO-8859-1"?><TEI xmlns="http://www.tei-c.org/ns/1.0">
<teiHeader><title>Header</title></teiHeader><text><body><head><hi>O</hi>wl<note>Note</note> crè-
  <lb break="no"/>me</head><p><w>bat</w><w><choice><sic>yack</sic><corr>yak</corr></choice></w></p>
<fw>12</fw><lg><l>jay</l></lg><p>elk<del>s</del></p></body></text></TEI>"""
XML = "<note><title>Owl <i>crème</i></title><body>bat<br/>yak</body><a><b>jay</b><b><![CDATA[elk]]></b></a></note>"
EXPECTED = [["Owl", "crème"], ["bat", "yak"], ["jay"], ["elk"]]


def write_docx(path):
    document = docx.Document()
    document.add_heading("O").add_run("wl\tcrème").bold = True
    document.add_paragraph("bat\nyak")
    document.add_table(1, 2).cell(0, 0).text = "jay"
    paragraph = document.add_paragraph()._element  # noqa: SLF001
    paragraph.append(parse_xml(f"<w:del {nsdecls('w')}><w:r><w:delText>ox</w:delText></w:r></w:del>"))
    paragraph.append(parse_xml(f"<w:ins {nsdecls('w')}><w:r><w:t>elk</w:t></w:r></w:ins>"))
    document.save(path)


def write_pdf(path, *pages):
    with PdfPages(path) as pdf:
        for page in pages:
            figure = Figure()
            for i, text in enumerate(page):
                figure.text(0.1, 0.8 - 0.2 * i, text)
            pdf.savefig(figure)


def test_running_text(write, tmp_path):
    write("a.htm", HTML), write("b.html.gz", gzip.compress(HTML.encode()))
    write("c.xml", TEI.encode("latin-1")), write("d.XML", XML), write_docx(tmp_path / "e.docx")
    for split in ("line", "paragraph"):
        assert [text.split() for text in ds.read(tmp_path, split=split).texts] == EXPECTED * 5
    assert [text.split() for text in ds.read(tmp_path, split="file").texts] == [sum(EXPECTED, [])] * 5
    assert cells(ds.count(ds.scan(tmp_path, shard_size=10))) == cells(ds.count(ds.read(tmp_path)))


def test_pdf(tmp_path):
    write_pdf(path := tmp_path / "a.pdf", ["Owls", "The govern-\nment of the govern-", "1"], ["ment fell.", "2"])
    assert ds.read(path).texts.tolist() == ["Owls", "The government of the government fell."]
    assert ds.count(ds.scan(path)).frequencies["government"] == 2
    write_pdf(path, [])
    with pytest.raises(ValueError, match="a.pdf has no text layer.*OCR"):
        ds.read(path)


def test_a_folder_survives_what_it_cannot_read(write, tmp_path, monkeypatch):
    write("a.txt", "owl"), write("a.html", "owl"), write("b.pdf", "%PDF"), write("c.docx", "")
    monkeypatch.setitem(sys.modules, "docx", None)
    with pytest.warns(UserWarning) as caught:
        assert ds.read(tmp_path).texts.tolist() == ["owl"]
    for warning, sign in zip(caught, ["'a.html': a .txt", "b.pdf is damaged", "pip install python-docx"], strict=True):
        assert sign in str(warning.message)
    with pytest.raises(ImportError, match="python-docx"):
        ds.read(tmp_path / "c.docx")


def test_xml_opens_no_other_file(write):
    other = write("other.txt", "elk")
    with pytest.raises(ValueError, match="Entity 'b'"):
        ds.read(write("a.xml", f'<!DOCTYPE a [<!ENTITY b SYSTEM "{other.as_uri()}">]><a>owl &b;</a>'))
    assert ds.read(write("a.xml", '<!DOCTYPE a [<!ENTITY b "bat">]><a>owl &b;</a>')).texts[0] == "owl bat"
