"""Each kind of context, CoNLL-U, annotation and sketches. The sentences are made up."""

import gzip
from collections import Counter

import conllu
import numpy as np
import pandas as pd
import pytest
from helpers import assert_same_space, cells
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

import distsim as ds

TREEBANK = """# newdoc id = first
# text = Monks don't drink strong tea, in New York.
1|Monks|monk|NOUN|_|_|4|nsubj|_|_
2-3|don't|_|_|_|_|_|_|_|_
2|do|do|AUX|_|_|4|aux|_|_
3|n't|not|PART|_|_|4|advmod|_|_
4|drink|drink|VERB|_|_|0|root|_|_
5|strong|strong|ADJ|_|_|6|amod|_|_
6|tea|tea|NOUN|_|_|4|obj|_|SpaceAfter=No
7|,|,|PUNCT|_|_|4|punct|_|_
8|in|in|ADP|_|_|9|case|_|_
9|New York|New York|PROPN|_|_|4|obl|_|SpaceAfter=No
10|.|.|PUNCT|_|_|4|punct|_|_

1|Tea|tea|NOUN|_|_|2|nsubj:pass|_|_
2|drunk|drink|VERB|_|_|0|root|_|_
2.1|is|be|AUX|_|_|_|_|2:aux|_
3|out|out|ADP|_|_|5|case|_|_
4|of|of|ADP|_|_|5|case|_|_
5|_|_|SYM|_|_|2|obl|_|_

# newdoc
1|Drinks|drink|NOUN|_|_|0|root|_|_
2-3|au|_|_|_|_|_|_|_|_
2|à|à|ADP|_|_|4|case|_|_
3|le|le|DET|_|_|4|det|_|_
4|a/b|_|X|_|_|1|nmod|_|_
""".replace("|", "\t")


@pytest.fixture
def corpus(write):
    return ds.read(write("a.conllu", TREEBANK))


def plain_arcs(text):
    counts = Counter()
    for sentence in conllu.parse(text):
        words = {w["id"]: w for w in sentence if isinstance(w["id"], int) and w["upos"] != "PUNCT"}
        cases = {w["head"]: w for w in reversed(words.values()) if w["deprel"] == "case"}
        cases = {head: w for head, w in cases.items() if head in words and words[head]["deprel"] in ("obl", "nmod")}
        for w in words.values():
            if w["head"] in words and w["deprel"] not in ("root", "punct") and w is not cases.get(w["head"]):
                relation = w["deprel"] + (f":{cases[w['id']]['form'].lower()}" if w["id"] in cases else "")
                head, own = words[w["head"]]["form"].lower(), w["form"].lower()
                counts.update([(head, f"{relation}/{own}"), (own, f"{relation}_of/{head}")])
    return counts


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.conllu", TREEBANK),
        ("A.CONLLU", "\ufeff\n" + TREEBANK.replace("\n\n", "\n \n\n").replace("\n", "\r\n").strip()),
        ("a.conllu", TREEBANK.replace("\t_\t_\n", "\t\t\n")),
        ("a.conllu.gz", gzip.compress(TREEBANK.encode())),
    ],
    ids=range(4),
)
def test_conllu_by_its_specification(write, name, content):
    corpus = ds.read(write(name, content))
    texts = ["Monks don't drink strong tea, in New York. Tea drunk out of _", "Drinks au a/b"]
    assert corpus.texts.tolist() == texts and corpus.documents.id[0] == "first"
    assert corpus.tokens[1] == ["drinks", "à", "le", "a/b"] and corpus.frequencies[["_", "new york"]].tolist() == [1, 1]
    assert list(ds.concordance(corpus, ["N't", "le", "New York"]).word) == ["n't", "New York", "au"]
    assert cells(ds.count(corpus, relation="dependency")) == plain_arcs(TREEBANK)


def test_a_treebanks_words_are_spelled_as_plain_text_is(write):
    path = write("a.conllu", TREEBANK.replace("Monks", "L’ﬁI"))
    assert [ds.read(path, language=code).tokens[0][0] for code in (None, "tr")] == ["l'fii", "l'fiı"]


def test_without_newdoc_a_sentence_is_a_document(write):
    assert len(ds.read(write("a.conllu", TREEBANK.replace("newdoc", "note")))) == 3


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("6\tamod", "60\tamod", "line 8: the head '60'"),
        ("6\tamod", "x\tamod", "line 8: the head 'x'"),
        ("6\tamod", "5\tamod", "line 8.*cycle"),
        ("amod\t_\t_", "amod\t_", "line 8: 9 fields"),
        ("\n\n1\tTea", "\n1\tTea", "line 14.*blank line"),
        ("2-3\tau", "2-9\tau", "line 24: the words 2-9"),
        ("2.1", "x", "line 17"),
    ],
)
def test_bad_conllu_names_file_and_line(write, old, new, message):
    with pytest.raises(ValueError, match=f"a.conllu, {message}"):
        ds.read(write("a.conllu", TREEBANK.replace(old, new)))


def test_layers_survive(corpus, tmp_path):
    tagged = corpus.using("lemma", "upos").merge({"brew": "strong/ADJ tea/NOUN"})
    ds.save(tagged[[1]] + tagged[:1], tmp_path / "saved")
    again = ds.load(tmp_path / "saved")
    assert again.tokens[0] == ["drink/NOUN", "à/ADP", "le/DET", "a/b/X"]
    assert list(ds.concordance(again, ["brew", "drink/VERB"]).word) == ["drink", "strong tea", "drunk"]
    counts = ds.count(again, relation="dependency", targets=["brew"])
    assert cells(counts) == {("brew", "obj_of/drink/VERB"): 1}
    assert corpus.using("lemma").using("form").tokens == corpus.tokens
    for mistake, message in [
        (lambda: again.using("form"), "using first"),
        (lambda: corpus + corpus.using("lemma"), "different calls"),
        (lambda: corpus + ds.tokenize("owl"), "only one of these corpora"),
        (lambda: ds.tokenize("owl").using("lemma"), "no lemma layer.*annotate"),
        (lambda: ds.build(ds.tokenize("owl elk"), relation="dependency"), "annotate.*CoNLL-U"),
    ]:
        with pytest.raises(ValueError, match=message):
            mistake()


def test_tagged_words_and_parts_of_a_corpus(corpus):
    tagged, counts = corpus.using("lemma", "upos"), ds.count(corpus, relation="dependency")
    assert tagged.find(["*/ADJ", "Dr*/VERB", "Monk/NOUN"]).to_dict() == {
        "drink/VERB": 2,
        "monk/NOUN": 1,
        "strong/ADJ": 1,
    }
    assert ds.concordance(corpus[1:], "drinks", near="obj/tea", space=counts).empty
    with pytest.raises(ValueError, match="corpus.merge"):
        ds.concordance(corpus, "strong tea", near="obj_of/drink", space=counts)
    with pytest.raises(ValueError, match="using.*make the same on both"):
        ds.embed(ds.count(tagged), corpus)


def test_annotate_takes_spacy_documents():
    spacy = pytest.importorskip("spacy")
    facts = {
        "lemmas": ["owl", "fly", ".", " ", "elk", "run"],
        "pos": ["NOUN", "VERB", "PUNCT", "SPACE", "NOUN", "VERB"],
    }
    facts |= {"heads": [1, 1, 1, 2, 5, 5], "deps": ["nsubj", "ROOT", "punct", "dep", "nsubj", "ROOT"]}
    nlp, spaces = spacy.blank("en"), [True, False, True, False, True, False]
    nlp.tokenizer = lambda _: spacy.tokens.Doc(nlp.vocab, ["Owls", "flew", ".", " ", "Elk", "ran"], spaces, **facts)
    plain = ds.tokenize(pd.DataFrame({"text": ["Owls flew.  Elk ran"] * 2, "year": [1, 2]}))
    corpus = ds.annotate(plain, nlp).using("lemma")
    assert corpus.tokens == [["owl", "fly", "elk", "run"]] * 2 and corpus.documents.equals(plain.documents)
    assert cells(ds.count(corpus, relation="dependency", targets=["fly"])) == {("fly", "nsubj/owl"): 2}
    assert cells(ds.count(corpus, within="sentence", targets=["fly"])) == {("fly", "owl"): 2}
    assert ds.concordance(corpus, "fly").iloc[0, 1:4].tolist() == ["Owls ", "flew", ".  Elk ran"]
    with pytest.raises(ValueError, match="no lemma layer"):
        ds.annotate(plain, spacy.blank("en")).using("lemma")


def test_sentences_of_plain_text():
    texts = ["Dr. Owl flew. Elk ran!” Yak", "bat"]
    for corpus in (ds.tokenize(texts, phrases=["owl flew"]), ds.tokenize(texts).merge(["owl flew"])):
        assert cells(ds.count(corpus, window=(0, 9), within="sentence")) == {("dr", "owl flew"): 1, ("elk", "ran"): 1}


def test_treebanks_among_other_files(write, tmp_path):
    paths = write("a.conllu", TREEBANK), write("b.txt", "owl")
    with pytest.warns(UserWarning, match=r"skipped 'a.conllu'.*\*.conllu"):
        assert ds.read(tmp_path).n_tokens == 1
    for arguments, options in [(paths, {}), (paths[:1], {"phrases": ["strong tea"]})]:
        with pytest.raises(ValueError, match="CoNLL-U"):
            ds.read(*arguments, **options)
    assert list(ds.read(paths[0], metadata=pd.DataFrame({"file": ["a.conllu"], "year": 1})).documents.year) == [1, 1]


texts = st.lists(st.lists(st.sampled_from("abcde"), min_size=1, max_size=9), min_size=1, max_size=5)


@given(texts, st.tuples(st.integers(0, 3), st.integers(1, 3)), st.booleans())
def test_positions_equal_a_plain_loop(documents, window, keep_gaps):
    documents, expected = [*documents, ["a", "b"]], Counter()
    for tokens in ([word for word in tokens if keep_gaps or word != "a"] for tokens in documents):
        for i, j in np.ndindex(len(tokens), len(tokens)):
            if -window[0] <= j - i <= window[1] and i != j and "a" not in (tokens[i], tokens[j]):
                expected[tokens[i], f"{'L' if j < i else 'R'}{abs(j - i)}/{tokens[j]}"] += 1 / abs(j - i)
    options = {"window": window, "decay": "harmonic", "stop_words": "a", "keep_gaps": keep_gaps}
    assert cells(ds.count(ds.tokenize(documents), relation="position", **options)) == approx(expected)


def random_treebank(seed, n_documents=4):
    rng, lines = np.random.default_rng(seed), []
    for sentence in range(3 * n_documents):
        lines += ["# newdoc"] * (sentence % 3 == 0)
        for i, word in enumerate(rng.choice(list("aabbcde"), rng.integers(2, 7))):
            relation = rng.choice(["obj", "obl", "case", "amod"]) if i else "root"
            lines.append(f"{i + 1}\t{word}\t_\tX\t_\t_\t{i and rng.integers(i) + 1}\t{relation}\t_\t_")
        lines.append("")
    return "\n".join(lines)


KINDS = [{"relation": name} for name in ("window", "position", "dependency", "document")] + [{"word_order": True}]


@pytest.mark.parametrize("kind", KINDS, ids=str)
@settings(max_examples=8)
@given(st.integers(0, 10**6), st.sampled_from(["document", "sentence"]), st.booleans())
def test_the_lines_of_every_context_number_its_count(write, kind, seed, within, keep_gaps):
    corpus = ds.read(write("a.conllu", text := random_treebank(seed)))
    options = {"within": within, "keep_gaps": keep_gaps}
    taken = {"dependency": [], "document": ["within"]}.get(kind.get("relation"), options)
    counts = ds.count(corpus, stop_words="c", subsample=0.1, **kind, **{name: options[name] for name in taken})
    plain = ds.collocates(counts, "a", k=None).set_index("context")["count"]
    lines = {near: len(ds.concordance(corpus, "a", near=near, space=counts)) for near in counts.contexts}
    assert {near: n for near, n in lines.items() if n} == plain.to_dict() != {}
    assert cells(ds.count(corpus, relation="dependency")) == plain_arcs(text)


@pytest.mark.filterwarnings("ignore:this corpus is too small to fit a map")
@pytest.mark.parametrize("kind", KINDS, ids=str)
def test_every_verb_takes_every_kind(write, tmp_path, kind):
    paths = [write(f"{n}.conllu", random_treebank(n)) for n in range(10)]
    corpus = ds.read(paths)
    for dims in (None, 3):
        ds.save(built := ds.build(corpus, dims=dims, **kind), tmp_path / "saved")
        assert_same_space(space := ds.load(tmp_path / "saved"), ds.build(corpus, **built.settings))
        assert ds.explain(space, "a", "b").contribution.sum() == approx(ds.cosine(space["a"], space["b"]))
        assert f"by {len(built.counts.contexts):,} contexts" in ds.methods(space)
        assert ds.methods(space) == ds.methods(built)
        uses = ds.embed(space, corpus, "a")
        assert uses.shape == (corpus.frequencies["a"], len(space.contexts)) and uses.to_numpy().any(axis=1).all()
        assert ds.embed(built, corpus, "a").to_numpy() == approx(uses.to_numpy())
        assert len(ds.senses(space, corpus, "a", n=2)) == len(uses)
    options, late = {"settings": kind | {"score": "count"}}, np.arange(len(corpus)) >= 20
    whole, a, b = (ds.build(part, **options["settings"]) for part in (corpus, corpus[late], corpus[~late]))
    assert ds.stability(corpus, "a", resamples=2, **options).score[0] == approx(ds.neighbors(whole, "a").score[0])
    scores = ds.trend(corpus, "a", "b", by=late, equal_size=False, resamples=3, **options).score
    assert list(scores) == approx([ds.similarity(part, "a", "b") for part in (b, a)])
    if kind.get("relation") == "document":
        with pytest.raises(ValueError, match="contexts that the groups share"):
            ds.compare(corpus, late, words="a", resamples=3, **options)
        with pytest.raises(ValueError, match="shards"):
            ds.count(ds.scan(paths), **kind)
    else:
        change = ds.compare(corpus, late, words="a", resamples=3, **options).change[0]
        assert change == approx(1 - ds.cosine(a["a"], b["a"]))
        assert_same_space(ds.build(ds.scan(paths, shard_size=1), **kind), ds.build(corpus, **kind))


def test_subtypes_take_the_preposition(write, tmp_path):
    corpus = ds.read(write("a.conllu", TREEBANK.replace("4\tobl", "4\tobl:arg")))
    plain = cells(ds.count(corpus, relation="dependency", subtype_prepositions=False))
    space = ds.build(corpus, relation="dependency")
    marked = cells(space.counts)
    assert plain.keys() - marked.keys() == {
        ("drink", "obl:arg/new york"),
        ("new york", "obl:arg_of/drink"),
        ("new york", "case/in"),
        ("in", "case_of/new york"),
    }
    assert marked.keys() - plain.keys() == {("drink", "obl:arg:in/new york"), ("new york", "obl:arg:in_of/drink")}
    ds.save(space, tmp_path / "saved")
    assert len(ds.concordance(corpus, "drink", near="obl:arg:in/new york", space=ds.load(tmp_path / "saved"))) == 1
    with pytest.raises(ValueError, match="no effect with relation='window'"):
        ds.count(corpus, subtype_prepositions=False)


def test_sketches_by_hand():
    counts = ds.count(ds.tokenize(["strong tea"] * 3 + ["strong car", "big car", "a big car"]), relation="position")
    # strong has 4 words at R1. Tea is a collocate 3 times, and car 4: three at R1 and one at R2.
    assert ds.sketch(ds.ppmi(counts), "strong").values.tolist() == [
        ["R1", "tea", 3, approx(14 + np.log2(6 / 7))],
        ["R1", "car", 1, approx(12)],
    ]
    both = ds.sketch(counts, "strong", "big", k=1)
    assert both.fillna(-1).values.tolist() == [
        ["R1", "tea", 3, approx(14 + np.log2(6 / 7)), 0, -1],
        ["L1", "a", 0, -1, 1, approx(14 + np.log2(2 / 3))],
    ]
    with pytest.raises(ValueError, match="relation="):
        ds.sketch(ds.count(ds.datasets.toy()), "cat")


def test_a_collocate_may_hold_a_slash(corpus):
    assert ds.sketch(ds.count(corpus, relation="dependency"), "drinks").iloc[0, :2].tolist() == ["nmod:à", "a/b"]
