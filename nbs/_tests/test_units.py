"""Every test and interval notices a unit that is too small. The text is made up."""

import numpy as np
import pandas as pd
import pytest

import distsim as ds

WORDS = [f"w{number}" for number in range(12)]
SPEAKERS = 20
SPEECHES = 24  # by each


def debates(**columns):
    """Twenty speakers in two parties. `columns` add metadata from the numbers of the speaker and of the speech."""
    speaker, speech = np.divmod(np.arange(SPEAKERS * SPEECHES), SPEECHES)
    texts = [" ".join(words) for words in np.random.default_rng(0).choice(WORDS, (len(speaker), 15))]
    table = pd.DataFrame({"text": texts, "speaker": speaker, "party": np.where(speaker % 2, "Owl", "Elk")})
    return ds.tokenize(table.assign(**{name: make(speaker, speech) for name, make in columns.items()}))


SPACE = ds.build(debates(), dims=4)
VERBS = {
    "regress": lambda corpus, **unit: ds.regress(SPACE, corpus, "w1", "party", resamples=9, **unit),
    "contrast": lambda corpus, **unit: ds.contrast(SPACE, corpus, "w1", "w2", "party", **unit),
    "change": lambda corpus, **unit: ds.change(SPACE, corpus, "w1", "party", **unit),
}
LAYOUTS = {
    "speakers within parties": {},
    "a file for each sitting, in which all speak": {"file": lambda speaker, speech: [f"{n // 2}.txt" for n in speech]},
    "one speech across the aisle": {
        "party": lambda speaker, speech: np.where((speaker % 2 == 1) | (speaker + speech == 0), "Owl", "Elk")
    },
}
# In text this thin, some intervals are missing or have no width, which is not what these tests are about.
pytestmark = pytest.mark.filterwarnings("ignore:no interval", "ignore:an interval in")


@pytest.mark.parametrize("verb", VERBS)
@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_default_unit_is_questioned(verb, layout):
    with pytest.warns(UserWarning, match="consider unit='speaker'"):
        VERBS[verb](debates(**LAYOUTS[layout]))


@pytest.mark.parametrize("verb", VERBS)
def test_the_right_unit_is_not_questioned_and_a_wrong_one_is(verb):
    corpus = debates(topic=lambda speaker, speech: speech % 6)
    VERBS[verb](corpus, unit="speaker")
    with pytest.warns(UserWarning, match="consider unit='speaker'") as caught:
        VERBS[verb](corpus, unit="document")
    assert not any("topic" in str(warning.message) for warning in caught)


def test_a_year_is_fixed_by_speakers_who_span_several():
    corpus = debates(year=lambda speaker, speech: 1900 + 4 * speaker + speech // 6)
    with pytest.warns(UserWarning) as caught:
        ds.regress(SPACE, corpus, "w1", "year", resamples=9)
    assert [str(warning.message).split("unit=")[1] for warning in caught] == ["'speaker'", "'year'"]
    ds.regress(SPACE, corpus, "w1", "year", resamples=9, unit="speaker")


def test_an_interaction_does_not_reach_the_year_zero_in_silence():
    corpus = debates(year=lambda speaker, speech: 1950 + speech)
    with pytest.warns(UserWarning, match=r"'party' is its effect where year is 0.*center\(year\)"):
        ds.contrast(SPACE, corpus, "w1", "w2", "party * year", unit="speaker")
    centered = ds.contrast(SPACE, corpus, "w1", "w2", "party * center(year)", unit="speaker")
    assert "part of an interaction" in ds.methods(centered)


def test_methods_say_what_was_scored_and_what_was_left_out():
    corpus = debates(stratum=lambda speaker, speech: np.where(speaker < 16, 0, 1 + speaker % 2))
    of_documents = ds.methods(ds.contrast(SPACE, corpus, None, "w2", "party", unit="speaker"))
    assert "all its words" in of_documents and "each side" not in of_documents
    assert "uses of 'w1*'" in ds.methods(ds.regress(SPACE, corpus, "w1*", "party", unit="speaker", resamples=9))
    with pytest.warns(UserWarning, match="dropped 2 of 3 strata"):
        compared = ds.compare(corpus, "party", strata="stratum", unit="speaker", resamples=5, seed=7)
    assert "20.0% of the text" in ds.methods(compared) and "seed 7" in ds.methods(compared)


def test_a_tiny_group_does_not_cost_the_others_their_text():
    corpus = debates(group=lambda speaker, speech: np.where(speaker + speech == 0, "tiny", "rest"))
    with pytest.warns(UserWarning, match="the groups have from 15 to 7,185 tokens"):
        table = ds.interval(
            corpus, lambda space: space.counts.n_tokens, by="group", unit="speaker", equal_size=True, resamples=4
        )
    assert table.estimate.tolist() == [479 * 15, 15]
