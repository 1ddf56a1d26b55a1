"""TEI, the British National Corpus, ALTO, PAGE and other XML. All text and all people are made up."""

import pytest
from helpers import cells

import distsim as ds

NAMESPACE = 'xmlns="http://www.tei-c.org/ns/1.0"'


def tei(body, header="", beside=""):
    return f"<TEI {NAMESPACE}><teiHeader>{header}</teiHeader>{beside}<text><body>{body}</body></text></TEI>"


def words(corpus, layer="form"):
    return [" ".join(tokens) for tokens in corpus.using(layer).tokens]


def column(corpus, name):
    return corpus.documents[name].astype(object).fillna("").tolist()


PLAY = tei(
    """<head>Act one</head><stage>Enter Miller</stage>
    <sp who="#miller"><speaker>Miller</speaker><p>I shall <stage>sits down</stage> stay here</p><p>all day</p></sp>
    <sp who="#ann #bess"><speaker>Both</speaker><l>We go</l><l>to<stage>aside</stage>sea</l></sp>
    <sp who="#ann #miller"><l>Farewell</l></sp><sp><speaker>A voice.</speaker><p>Hush</p></sp>
    <sp who="#ann"><speaker>Ann</speaker><stage>weeps</stage></sp>""",
    """<fileDesc><titleStmt><title>The Mill</title></titleStmt><publicationStmt><date>2017</date></publicationStmt>
    </fileDesc><listPerson><person xml:id="miller" sex="MALE"><persName>The Miller</persName></person>
    <person xml:id="ann" sex="FEMALE"/><person xml:id="bess" sex="FEMALE"/></listPerson>""",
    '<standOff><listEvent><event type="print" when="1623"/><event type="written" when="1606"/>'
    '<event type="battle" when="1057"/></listEvent></standOff>',
)


def test_a_play_by_speech(write):
    path = write("a.xml", PLAY)
    corpus = ds.read(path, split="speech")
    assert words(corpus) == ["i shall stay here all day", "we go to sea", "farewell", "hush"]
    assert column(corpus, "speaker") == ["miller", "ann bess", "ann miller", "A voice"]
    assert column(corpus, "sex") == ["MALE", "FEMALE", "", ""]
    assert corpus.documents.iloc[0][["name", "title", "year"]].tolist() == ["The Miller", "The Mill", 1606]
    assert cells(ds.count(ds.scan(path, split="speech"))) == cells(ds.count(corpus))


def test_a_play_by_paragraph_and_by_file(write):
    corpus = ds.read(write("a.xml", PLAY))
    assert words(corpus)[:3] == ["act one", "i shall stay here", "all day"]
    assert column(corpus, "speaker")[:3] == ["", "miller", "miller"]
    whole = ds.read(write("a.xml", PLAY), split="file")
    assert whole.n_tokens == 14 and list(whole.documents) == ["file", "title", "date", "year"]


def test_a_speech_within_a_speech_and_a_work_within_a_corpus(write):
    nested = tei('<sp who="#a"><p>one</p><sp who="#b"><p>two</p></sp><p>three</p></sp>')
    corpus = ds.read(write("a.xml", f"<teiCorpus {NAMESPACE}><teiHeader/>{nested}{PLAY}</teiCorpus>"), split="speech")
    assert words(corpus)[:3] == ["one", "two", "three"] and column(corpus, "speaker")[:4] == ["a", "b", "a", "miller"]
    assert column(corpus, "title")[2:4] == ["", "The Mill"]


PEOPLE = """<listPerson><person xml:id="ash"><sex value="F"/><affiliation role="member" ref="#house"/>
    <affiliation role="member" ref="#party.G" to="2019-06-30"/><affiliation ref="#party.B" from="2019-06-30"/>
    </person></listPerson>"""
PARTIES = """<listOrg><org xml:id="house" role="parliament"><orgName>House</orgName></org>
    <org xml:id="party.G" role="politicalParty"><orgName>The Greens</orgName><orgName full="abb">Green</orgName></org>
    <org xml:id="party.B" role="politicalParty"><orgName>Blue</orgName></org></listOrg>"""
INCLUDE = '<xi:include xmlns:xi="http://www.w3.org/2001/XInclude" href="2019/a.xml"/>'


def sitting(date, speech="<seg>We agree</seg><vocal><desc>Laughter</desc></vocal><seg>Yes</seg>"):
    header = f'<settingDesc><setting><date when="{date}"/></setting></settingDesc>'
    return tei(f'<note>Chair</note><u who="#ash" ana="#regular">{speech}</u>', header)


@pytest.mark.parametrize("in_root", [True, False])
def test_a_debate_takes_its_people_from_other_files(write, tmp_path, in_root):
    header = PEOPLE + PARTIES if in_root else ""
    root = write("root.xml", f"<teiCorpus {NAMESPACE}><teiHeader>{header}</teiHeader>{INCLUDE}</teiCorpus>")
    if not in_root:
        write("people.xml", PEOPLE), write("parties.xml", PARTIES)
    paths = [write(f"2019/{n}.xml", sitting(date)) for n, date in zip("abc", ["2019-06-29", "2019-06-30", "2020"])]
    corpus = ds.read(tmp_path, split="speech")
    assert words(corpus) == ["we agree yes"] * 3 and column(corpus, "party") == ["Green", "Blue", "Blue"]
    facts = corpus.documents.iloc[0][["speaker", "sex", "role", "date", "year"]]
    assert facts.tolist() == ["ash", "F", "regular", "2019-06-29", 2019]
    with pytest.warns(UserWarning, match="no file that was read describes the speakers"):
        assert "party" not in ds.read(paths[0], split="speech").documents
    with pytest.raises(ValueError, match="includes from '2019/a.xml'; read the whole folder"):
        ds.read(root)


@pytest.mark.parametrize(
    ("affiliations", "expected"),
    [
        ('<affiliation type="party">Green</affiliation>', {"party": "Green"}),
        ('<affiliation role="member" ref="#Guild"/>', {"affiliation": "Guild"}),
        ('<affiliation ref="#party.G" to="2019"/><affiliation ref="#party.B" from="2020"/>', {}),  # and no date
    ],
)
def test_a_party_is_never_guessed(write, affiliations, expected):
    path = write("a.xml", tei('<u who="#ash">Yes</u>', f'<person xml:id="ash">{affiliations}</person>'))
    assert ds.read(path).documents.iloc[0].to_dict() == {"file": "a.xml", "speaker": "ash"} | expected


@pytest.mark.parametrize(
    "content",
    [
        "<s><w>The </w><w>tide </w><w>turned</w></s>",
        "<play><sp><speaker>Miller</speaker><p>The tide <stage>sits</stage> turned</p></sp></play>",
        f"<body {NAMESPACE}><p>The tide<note>Low</note> turned</p></body>",
    ],
)
def test_tei_under_another_root(write, content):
    assert words(ds.read(write("a.xml", content))) == ["the tide turned"]


def test_speech_needs_speeches(write, tmp_path):
    for path in (write("b.xml", tei("<p>owl</p>")), write("c.xml", "<a>owl</a>"), write("d.txt", "owl")):
        with pytest.raises(ValueError, match='split="speech"'):
            ds.read(path, split="speech")
    write("a.xml", tei(f"<p>{'owl ' * 500}</p><sp><p>{'elk ' * 125}</p></sp>"))
    with pytest.warns(UserWarning) as caught:
        assert ds.read(tmp_path, split="speech").n_tokens == 125
    for warning, sign in zip(caught, ["d.txt", "a.xml: left out 80%", "b.xml", "c.xml"], strict=True):
        assert sign in str(warning.message)


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ('for<gap reason="illegible"><desc>•</desc></gap>une', "for\ua78fune"),
        ('<gap extent="1 letter"/>our ca<gap/><gap/>', "\ua78four ca\ua78f\ua78f"),
        ('the <gap reason="illegible"/> mill', "the mill"),
        ('the<gap extent="2 words"/>mill<gap reason="sampling"/>ran', "the mill ran"),
        ("<app><rdg>mill</rdg><rdg>hill</rdg></app>", "mill"),
        ("<app><rdg>hill</rdg><lem>mill</lem><wit>A</wit></app>s", "mills"),
        ("<app><rdgGrp><rdg>mill</rdg><rdg>sill</rdg></rdgGrp><rdg>hill</rdg></app>", "mill"),
        ("<app><rdg>hill</rdg><rdgGrp><rdg>sill</rdg><lem>mill</lem></rdgGrp></app>", "mill"),
        ("<choice><!-- two --><unclear>m</unclear><unclear>h</unclear></choice>ill", "mill"),
        ("<choice><orig>myll</orig><reg>mill</reg><corr>hill</corr></choice>", "mill"),
        ("The treaty<sup>12</sup> kept", "the treaty kept"),
        ('treaty<hi rend="superscript">3, 4</hi> of the 1<hi rend="sup">st</hi>', "treaty of the 1st"),
        ('treaty<ref target="#n12">12</ref> on page <ref>7</ref>', "treaty on page 7"),
        ("<s><w>The </w><w>tide</w></s><s><w>turned</w></s>", "the tide turned"),
    ],
)
def test_one_reading_of_each_word(write, markup, expected):
    assert words(ds.read(write("a.xml", tei(f"<p>{markup}</p>")))) == [expected]


def test_note_numbers_in_other_xml(write):
    path = write("a.xml", '<article><p>The treaty<sup>12</sup> kept<xref ref-type="fn">3</xref> peace</p></article>')
    assert words(ds.read(path)) == ["the treaty kept peace"]


BNC = """<bncDoc><teiHeader><title>Header</title></teiHeader><wtext><div><head>Sea, tide</head><p>
<s><w c5="AT0" hw="the" pos="ART">The </w><w c5="NN1" hw="tide" pos="SUBST">tide </w><w
 c5="VDD" hw="do" pos="VERB">did</w><w c5="XX0" hw="not" pos="ADV">n't</w><c c5="PUN">.</c></s>
<s><mw><w c5="PRF" hw="of" pos="PREP">Of </w><w c5="NN1" hw="course" pos="SUBST">course</w></mw></s></p></div></wtext>
</bncDoc>"""


def test_the_british_national_corpus(write):
    path = write("a.xml", BNC)
    corpus = ds.read(path)
    assert corpus.texts.tolist() == ["Sea, tide", "The tide didn't. Of course"]
    assert words(corpus, "lemma") == ["sea tide", "the tide do not of course"]
    assert words(corpus, "c5")[1] == "AT0 NN1 VDD XX0 PRF NN1"
    for source in (corpus, ds.scan(path)):
        pairs = cells(ds.count(source, window=1, within="sentence"))
        assert ("did", "n't") in pairs and ("n't", "of") not in pairs


ANNOTATED = """<seg><s xml:id="s">
  <w xml:id="a" lemma="owl" msd="UPosTag=NOUN|Number=Plur">Owls</w>
  <w>du<w xml:id="b" norm="de" lemma="de" msd="UPosTag=ADP"/><w xml:id="c" norm="le" lemma="le" msd="UPosTag=DET"/></w>
  <name><w xml:id="d" lemma="Ives" msd="UPosTag=PROPN" join="right">Ives</w></name>
  <pc xml:id="e" msd="UPosTag=PUNCT">.</pc>
  <linkGrp type="UD-SYN"><link ana="ud-syn:root" target="#s #a"/><link ana="ud-syn:nmod_poss" target="#a #d"/></linkGrp>
</s></seg>"""


def test_annotated_tei(write, tmp_path):
    write("people.xml", PEOPLE), write("a.xml", sitting("2020")), write("a.ana.xml", sitting("2020", ANNOTATED))
    with pytest.warns(UserWarning, match="skipped 'a.xml': the annotated"):
        corpus = ds.read(tmp_path, split="speech")
    assert corpus.texts.tolist() == ["Owls du Ives."] and column(corpus, "party") == ["B"]
    assert corpus.using("lemma", "upos").tokens == [["owl/NOUN", "de/ADP", "le/DET", "ives/PROPN"]]
    assert list(ds.concordance(corpus, "le").word) == ["du"]
    arcs = cells(ds.count(corpus, relation="dependency"))
    assert arcs == {("owls", "nmod:poss/ives"): 1, ("ives", "nmod:poss_of/owls"): 1}


def test_annotated_tei_can_be_tokenized_anew(write):
    path = write("a.xml", BNC)
    for paths, options in [([path], {"phrases": ["of course"]}), ([path, write("b.txt", "owl")], {})]:
        with pytest.warns(UserWarning, match="left out the lemmas and tags"):
            assert ds.read(paths, **options).tokens[1][:3] == ["the", "tide", "didn't"]


ALTO = """<alto xmlns="http://www.loc.gov/standards/alto/ns-v4#"><Description><fileName>scan</fileName></Description>
<Layout><TextBlock><TextLine><String CONTENT="The"><ALTERNATIVE>Tho</ALTERNATIVE></String><SP/>
<String CONTENT="mil" SUBS_TYPE="HypPart1" SUBS_CONTENT="miller"/><HYP CONTENT="-"/></TextLine>
<TextLine><String CONTENT="ler" SUBS_TYPE="HypPart2" SUBS_CONTENT="miller"/><String CONTENT="sle"/><HYP CONTENT="-"/>
</TextLine><TextLine><String CONTENT="pt"/></TextLine></TextBlock>
<TextBlock><TextLine><String CONTENT="Owls"/></TextLine><TextLine><String CONTENT="woke"/></TextLine></TextBlock>
</Layout></alto>"""
PAGE = """<PcGts xmlns="http://schema.primaresearch.org/PAGE/gts/pagecontent/2019-07-15"><Metadata>Scanner</Metadata>
<Page><ReadingOrder><OrderedGroup><RegionRefIndexed index="1" regionRef="b"/><RegionRefIndexed index="0" regionRef="a"/>
</OrderedGroup></ReadingOrder><TextRegion id="n" type="page-number">[12]</TextRegion>
<TextRegion id="b">[Owls woke]</TextRegion>
<TextRegion id="a"><TextLine><Word>[The]</Word><Word>[miller]</Word></TextLine>
<TextLine><Word>[slept]</Word><TextEquiv index="2"><Unicode>swept</Unicode></TextEquiv>[slept]</TextLine>
[The miller slept]</TextRegion></Page></PcGts>"""


@pytest.mark.parametrize(
    "content", [ALTO, PAGE.replace("[", "<TextEquiv><Unicode>").replace("]", "</Unicode></TextEquiv>")], ids="AP"
)
def test_ocr_gives_the_text_once(write, content):
    assert words(ds.read(write("a.xml", content))) == ["the miller slept", "owls woke"]


def test_a_text_past_ten_megabytes(write):
    assert ds.read(write("a.xml", f"<a>{'cormorant ' * 1_100_000}</a>")).n_tokens == 1_100_000


def test_encodings(write):
    undeclared = write("a.xml", "<a>crème</a>".encode("cp1252"))
    with pytest.raises(ValueError, match="a.xml is not in the encoding.*encoding="):
        ds.read(undeclared)
    declared = write("b.xml", '<?xml version="1.0" encoding="UTF-16"?><a>crème</a>'.encode("utf-16"))
    assert ds.read(undeclared, declared, encoding="cp1252").texts.tolist() == ["crème", "crème"]


def test_errors_give_the_real_cause(write):
    outside = write("outside.dtd", '<!ENTITY bird "owl">')
    doubling = "".join(f'<!ENTITY e{n + 1} "&e{n};&e{n};">' for n in range(24))
    for content, message in [
        (f'<!DOCTYPE a SYSTEM "{outside.as_uri()}"><a>the &bird;</a>', "entity that it does not define.*'bird'"),
        (f'<!DOCTYPE a [<!ENTITY % all SYSTEM "{outside.as_uri()}">%all;]><a>the &bird;</a>', "entity"),
        (f'<!DOCTYPE a [<!ENTITY e0 "owl ">{doubling}]><a>&e24;</a>', "past a limit"),
        ("<a>" * 3000 + "owl" + "</a>" * 3000, "past a limit"),
        (tei("<sp>owl " * 1500 + "</sp>" * 1500), "200 elements inside one another"),
        ("<mets><name>Library</name></mets>", "METS"),
    ]:
        with pytest.raises(ValueError, match=f"a.xml.*{message}"):
            ds.read(write("a.xml", content))


def test_an_include_is_not_followed(write):
    write("2019/a.xml", "<p>elk</p>")
    with pytest.warns(UserWarning, match="left out what it includes from '2019/a.xml'"):
        assert words(ds.read(write("b.xml", tei(f"<p>owl</p>{INCLUDE}")))) == ["owl"]


@pytest.mark.parametrize("cell", ["TableCell", "TextRegion"])
def test_the_cells_of_a_scanned_table_keep_its_place(write, cell):
    page = f"""<PcGts><Page><ReadingOrder><OrderedGroup>
    <RegionRefIndexed index="0" regionRef="table"/><RegionRefIndexed index="1" regionRef="below"/>
    </OrderedGroup></ReadingOrder><TextRegion id="below">[Owls woke]</TextRegion>
    <TableRegion id="table"><{cell} id="a"><TextLine>[rye]</TextLine></{cell}>
    <{cell} id="b">[oats]</{cell}></TableRegion>
    </Page></PcGts>"""
    content = page.replace("[", "<TextEquiv><Unicode>").replace("]", "</Unicode></TextEquiv>")
    assert words(ds.read(write("a.xml", content))) == ["rye", "oats", "owls woke"]
