"""The scikit-learn step. The small texts are made up."""

import pickle

import pytest
from helpers import topics
from numpy.testing import assert_allclose
from sklearn.base import clone
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.utils import get_tags

import distsim as ds
from distsim.sklearn import Embedder

CORPUS = ds.tokenize(topics(0))


def test_embedder_is_a_scikit_learn_step():
    train, test = topics(0), topics(1)
    search = GridSearchCV(make_pipeline(Embedder(), LogisticRegression()), {"embedder__dims": [2, 4]}, cv=2)
    assert pickle.loads(pickle.dumps(search.fit(train.text, train.kind))).score(test.text, test.kind) == 1
    fitted = clone(Embedder(3)).fit(train[["text"]])
    together = fitted.transform([None, "cave1 zebra", " ", *test.text, "zebra game1 " * 50])
    assert_allclose(together[1], fitted.transform(["cave1"])[0])
    assert not together[[0, 2]].any() and "zebra" not in fitted.space_


def test_a_generator_gets_a_row_for_each_text():
    texts = list(topics(0).text)
    assert_allclose(Embedder(3).fit_transform(text for text in texts), Embedder(3).fit(texts).transform(texts))


@pytest.mark.parametrize("name", ["X", "texts"])
def test_the_texts_go_by_either_name(name):
    texts = topics(0).text
    expected = Embedder(3).fit_transform(texts)
    assert_allclose(Embedder(3).fit(**{name: texts}).transform(**{name: texts}), expected)
    frame = Embedder(3).set_output(transform="pandas").fit_transform(**{name: texts}, y=None)
    assert_allclose(frame[["dimension0", "dimension1", "dimension2"]], expected)
    with pytest.raises(TypeError, match="once"):
        Embedder(3).fit(texts, **{name: texts})


def test_the_tags_say_that_it_takes_strings():
    tags = get_tags(Embedder()).input_tags
    assert tags.string and not tags.two_d_array


def test_a_corpus_keeps_its_merges():
    merged = CORPUS.merge({"cavern": "cave*"})
    fitted = Embedder(3, normalize=False).fit(merged)
    assert "cavern" in fitted.space_ and "cave1" not in fitted.space_
    assert_allclose(fitted.transform(merged), ds.embed(ds.build(merged, dims=3), merged))
    with pytest.raises(ValueError, match="merge"):
        fitted.transform(["cave1 bat"])


def test_a_corpus_keeps_its_lemmas(write):
    sentences = [[("Owls", "owl"), ("hunted", "hunt"), ("mice", "mouse")], [("Cats", "cat"), ("hunt", "hunt")]]
    rows = [
        "".join(f"{i}\t{form}\t{lemma}" + "\t_" * 7 + "\n" for i, (form, lemma) in enumerate(s, 1)) for s in sentences
    ]
    corpus = ds.read(write("a.conllu", "\n".join(rows))).using("lemma")
    assert set(Embedder(2).fit(corpus).space_) == {"owl", "hunt", "mouse", "cat"}


def test_phrases_are_joined_in_new_text_too():
    corpus = ds.tokenize([*topics(0).text, "barn owl cave1", "barn owl cave2"], phrases=["barn owl"])
    fitted = Embedder(3, normalize=False).fit(corpus)
    as_one_word = ds.tokenize(["A barn owl"], phrases=["barn owl"])
    assert "barn" not in fitted.space_ and fitted.transform(["A barn owl"]).any()
    assert_allclose(fitted.transform(["A barn owl"]), ds.embed(fitted.space_, as_one_word))
