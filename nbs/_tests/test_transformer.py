"""transformer.Encoder, on a tiny model with random weights and once on a real one. The small texts are made up."""

import hashlib
import json
import re
import shutil
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from helpers import topics
from numpy.testing import assert_allclose

import distsim as ds
from distsim import transformer
from distsim.transformer import Encoder

WORDS = ["the", "a", "owl", "barn", "bat", "saw", "cave", "game", "hunt", "night", "[", "]", "sep", ".", ","]
PIECES = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *WORDS, "##s", "##ed", *(f"##{digit}" for digit in range(10))]
POSITIONS = 24


@pytest.fixture(scope="module")
def tiny(tmp_path_factory):
    """A folder with a small BERT, and a function that runs that BERT on one text."""
    torch = pytest.importorskip("torch")
    transformers = pytest.importorskip("transformers")
    tokenizer = transformers.BertTokenizer(vocab={piece: number for number, piece in enumerate(PIECES)})
    config = transformers.BertConfig(
        vocab_size=len(PIECES),
        hidden_size=16,
        num_hidden_layers=2,
        num_attention_heads=2,
        intermediate_size=16,
        max_position_embeddings=POSITIONS,
        initializer_range=0.5,  # large, so that the context matters to a state
    )
    torch.manual_seed(0)
    network = transformers.BertModel(config).eval()
    network.encoder.layer[-1].output.LayerNorm.bias.data[0] = 8  # a dominant dimension, as real models have
    folder = tmp_path_factory.mktemp("model")
    network.save_pretrained(folder)
    tokenizer.save_pretrained(folder)

    def states(text, layer=-1):
        """A row for each piece of the text, without the marks around it."""
        output = network(**tokenizer(text, return_tensors="pt"), output_hidden_states=True)
        return output.hidden_states[layer][0, 1:-1].detach().numpy()

    return folder, states


@pytest.fixture
def passes(monkeypatch):
    """The shape of each batch that any BERT is given."""
    bert = pytest.importorskip("transformers").BertModel
    shapes = []
    forward = bert.forward

    def counted(self, input_ids, **options):
        shapes.append(tuple(input_ids.shape))
        return forward(self, input_ids, **options)

    monkeypatch.setattr(bert, "forward", counted)
    return shapes


def unscaled(folder, **options):
    return Encoder(folder, scale=False, **options)


def assert_rows(table, expected):
    assert_allclose(table.to_numpy(), expected, atol=1e-4)


@pytest.mark.parametrize("layer", [None, 0, 1, -2])
def test_rows_match_a_plain_loop(tiny, layer):
    folder, states = tiny
    texts = ["Owls hunt.", "The bat saw a barn,  the ÓWL saw a cave.", "é 😀 owl, owls"]
    own_pieces = [(0, [0, 1]), (1, [7]), (2, [2]), (2, [4, 5])]
    expected = [states(texts[text], -1 if layer is None else layer)[own].mean(axis=0) for text, own in own_pieces]
    assert_rows(ds.embed(unscaled(folder, layer=layer), ds.tokenize(texts), ["owl*", "ówl"]), expected)


def test_phrases_and_merged_words_keep_their_pieces(tiny):
    folder, states = tiny
    text = "The Barn  owls hunted."
    expected = [states(text)[1:4].mean(axis=0)]
    encoder = unscaled(folder)
    assert_rows(ds.embed(encoder, ds.tokenize([text]), "barn owls"), expected)
    assert_rows(ds.embed(encoder, ds.tokenize([text], phrases=["barn owls"]), "barn owls"), expected)
    assert_rows(ds.embed(encoder, ds.tokenize([text]).merge({"bird": "barn owl*"}), "bird"), expected)


def test_a_lemma_is_read_as_it_was_written(tiny, tmp_path):
    folder, states = tiny
    rows = ["1\tOwls\towl\tNOUN\t_\t_\t2\tnsubj\t_\t_", "2\thunted\thunt\tVERB\t_\t_\t0\troot\t_\t_"]
    (tmp_path / "a.conllu").write_text("\n".join(rows) + "\n\n")
    corpus = ds.read(tmp_path / "a.conllu").using("lemma")
    assert_rows(ds.embed(unscaled(folder), corpus, "hunt"), [states("Owls hunted")[2:].mean(axis=0)])


def test_a_long_document_is_cut_around_the_use(tiny):
    folder, states = tiny
    corpus = ds.tokenize(["the cave " * 500 + "barn owls" + " a bat" * 500])
    near = states("cave the cave barn owls a bat a")[3:6]
    assert_rows(ds.embed(unscaled(folder, window=3), corpus, "barn owls"), [near.mean(axis=0)])

    # The window is wider than the model, which has room for 17 pieces beside the use's three and the two marks.
    all_that_fits = states("cave " + "the cave " * 4 + "barn owls" + " a bat" * 4)[9:12]
    assert_rows(ds.embed(unscaled(folder), corpus, "barn owls"), [all_that_fits.mean(axis=0)])
    with pytest.raises(ValueError, match="shorter term"):
        ds.embed(unscaled(folder), corpus, "a bat " * 11)


def test_a_mark_in_the_text_is_text(tiny):
    folder, states = tiny
    assert_rows(ds.embed(unscaled(folder), ds.tokenize(["[SEP] owl"]), "owl"), states("[ sep ] owl")[3:])


def test_documents_are_read_whole(tiny):
    folder, states = tiny
    halves = ["the owl saw a bat " * 3, "a cave , a game " * 3]
    corpus = ds.tokenize(["Owls hunt.", "".join(halves)])
    expected = [states("Owls hunt.").mean(axis=0), np.vstack([states(half) for half in halves]).mean(axis=0)]
    assert_rows(ds.embed(unscaled(folder), corpus), expected)


def test_dominant_dimensions_are_standardized_by_the_text_that_was_fitted_on(tiny):
    folder, states = tiny
    sample = "the owl saw a bat , the bat saw a cave"
    encoder = ds.encoder(Encoder(folder), fit_on=ds.tokenize([sample]))
    standardized = states("a barn owl")
    fitted = states(sample)
    sizes = np.linalg.norm(fitted, axis=0)
    dominant = np.flatnonzero(sizes > 3 * np.median(sizes))
    assert dominant[0] == 0 and len(dominant) < 4
    z = (standardized - fitted.mean(axis=0)) / fitted.std(axis=0)
    standardized[:, dominant] = z[:, dominant] * np.median(fitted.std(axis=0))
    assert_rows(ds.embed(encoder, ds.tokenize(["a barn owl"]), "owl"), standardized[2:])
    assert_rows(ds.embed(encoder, ds.tokenize(["a barn owl"])), [standardized.mean(axis=0)])
    assert "a text of 10 tokens" in ds.methods(encoder)


def test_a_row_does_not_depend_on_the_rest_of_the_corpus(tiny):
    corpus = ds.tokenize(["a barn owl", "the owl saw a bat", "owls hunt"])
    assert_rows(ds.embed(Encoder(tiny[0]), corpus[[1]], "owl"), ds.embed(Encoder(tiny[0]), corpus, "owl")[1:])


def test_a_transformer_is_left_to_read_negation_itself(tiny):
    corpus = ds.tokenize(["the owl saw the bat", "not the bat"])
    axis = {"axis": ("bat", "owl")}
    assert not ds.score(Encoder(tiny[0]), corpus, axis, by_word=True).negated.any()


def test_a_word_in_a_score_is_the_mean_of_its_pieces(tiny):
    folder, states = tiny
    rows = states("Owls , bat .")
    rows /= np.linalg.norm(rows, axis=1, keepdims=True)
    cosines = rows @ rows[3]
    places = np.array([cosines[:2].mean(), 1])
    found = ds.score(unscaled(folder), ds.tokenize(["Owls , bat ."]), "bat", by_word=True).set_index("word")
    assert_rows(found.contribution[["owls", "bat"]], places * abs(places) / abs(places).sum())


def test_a_causal_model_is_refused(tiny, tmp_path):
    transformers = pytest.importorskip("transformers")
    folder = shutil.copytree(tiny[0], tmp_path / "model")
    tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
    config = transformers.GPT2Config(vocab_size=len(PIECES), n_embd=16, n_layer=1, n_head=2, n_positions=POSITIONS)
    transformers.GPT2Model(config).save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    with pytest.raises(ValueError, match="cannot see the words after"):
        Encoder(folder)


def test_uses_are_encoded_once_in_batches_of_like_length(tiny, passes):
    corpus = ds.tokenize([f"owl cave{number}" + " the bat" * 8 * (number % 2) for number in range(100, 200)])
    encoder = Encoder(tiny[0])
    passes.clear()
    first = ds.embed(encoder, corpus, "owl")
    assert sum(rows for rows, _ in passes) == 100 and len(passes) < 6
    assert sum(rows * width for rows, width in passes) < 0.8 * 100 * passes[0][1]

    passes.clear()
    assert ds.embed(encoder, corpus, "owl").equals(first)
    assert ds.embed(encoder, corpus[[5]], "owl").loc[0].tolist() == first.loc[5].tolist()
    assert not passes


def test_the_oldest_rows_are_forgotten(tiny, passes, monkeypatch):
    monkeypatch.setattr(transformer, "REMEMBERED_ROWS", 2)
    encoder = Encoder(tiny[0])
    corpus = ds.tokenize(["owl bat cave"])
    read = []
    for word in ["owl", "bat", "owl", "cave", "owl", "bat"]:
        passes.clear()
        ds.embed(encoder, corpus, word)
        read.append(bool(passes))
    assert read == [True, True, False, True, False, True]


def test_every_verb_takes_an_encoder(tiny):
    folder, _ = tiny
    encoder = Encoder(folder)
    corpus = ds.tokenize(topics(0))
    assert ds.senses(encoder, corpus, "bat", n=2).label.str.contains(r"cave\d|game\d").all()
    tables = [
        ds.change(encoder, corpus, "bat", "kind"),
        ds.regress(encoder, corpus, "bat", "kind", baseline=0, resamples=99),
        ds.contrast(encoder, corpus, "bat", "owl", "kind", baseline=["owl"]),
    ]
    assert tables[0].attrs["measure"] == "pairs"
    assert "game" in tables[1].toward[0] and "cave" in tables[1].away[0]
    checksum = hashlib.sha256((folder / "model.safetensors").read_bytes()).hexdigest()
    for described in [encoder, *tables]:
        assert checksum in ds.methods(described) and "layer 2 of 2" in ds.methods(described)


def test_a_model_that_cannot_be_loaded_says_what_to_do(tiny, tmp_path):
    folder, _ = tiny
    with pytest.raises(OSError, match="save_pretrained"):
        Encoder(tmp_path)
    with pytest.raises(OSError, match="is no folder.*hf download"):
        Encoder(tmp_path / "not" / "there")
    for name in ("config.json", "model.safetensors"):
        shutil.copy(folder / name, tmp_path)
    with pytest.raises(OSError, match="tokenizer"):
        Encoder(tmp_path)
    with pytest.raises(ValueError, match="layer must be a whole number from -3 to 2"):
        Encoder(folder, layer=3)


def test_a_models_own_code_is_not_run(tiny, tmp_path):
    folder = shutil.copytree(tiny[0], tmp_path / "model")
    (folder / "own.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    config = {"model_type": "own", "auto_map": {"AutoConfig": "own.Config", "AutoModel": "own.Model"}}
    (folder / "config.json").write_text(json.dumps(config))
    with pytest.raises(ValueError, match="never run"):
        Encoder(folder)
    assert not (tmp_path / "ran").exists()


def test_without_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    with pytest.raises(ImportError, match="pip install torch transformers"):
        Encoder()


def test_importing_loads_no_torch():
    code = "import sys, distsim.transformer; assert not {'torch', 'transformers'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)


def test_a_real_model_tells_a_river_bank_from_a_savings_bank():
    pytest.importorskip("torch")
    pytest.importorskip("transformers")
    try:
        encoder = Encoder()
    except OSError as error:
        pytest.skip(f"the model cannot be downloaded: {error}")
    river = ["We sat on the bank of the river.", "Reeds grew along the muddy bank.", "He swam to the far bank."]
    money = ["The bank raised its rates.", "She opened an account at the bank.", "A bank refused him the loan."]
    corpus = ds.tokenize(pd.DataFrame({"text": river + money, "kind": ["river"] * 3 + ["money"] * 3}))
    found = ds.senses(encoder, corpus, "bank", n=2)
    assert sorted(found.groupby(["sense", "kind"]).size()) == [3, 3] and found.sense.nunique() == 2
    assert re.search(r"distilbert-base-uncased \(revision [0-9a-f]{40}\)", ds.methods(found))
