project:
  type: website
  output-dir: _docs

# MathML and the default theme need no network, unlike MathJax and the fonts of other themes.
format:
  html:
    theme: default
    html-math-method: mathml
    css: styles.css
    toc: true
    grid:
      body-width: 950px
    code-overflow: wrap

filters: [filters.lua]

website:
  title: distsim
  search: true
  page-navigation: true
  sidebar:
    style: docked
    collapse-level: 1
    contents:
      - text: Start
        href: index.ipynb
      - section: Book
        contents: book/*.ipynb
      - section: Guides
        contents:
          - guides/questions.ipynb
          - guides/own_text.ipynb
          - guides/study.ipynb
          - guides/concept.ipynb
          - guides/plays.ipynb
          - guides/change.ipynb
          - guides/grammar.ipynb
          - guides/classifier.ipynb
          - guides/large_corpora.ipynb
          - guides/coming_from.ipynb
      - section: Reference
        contents:
          - reference/reading.ipynb
          - reference/tables.ipynb
          - reference/corpus.ipynb
          - reference/dictionaries.ipynb
          - reference/building.ipynb
          - reference/searching.ipynb
          - reference/units.ipynb
          - reference/evidence.ipynb
          - reference/frequency.ipynb
          - reference/resampling.ipynb
          - reference/regression.ipynb
          - reference/uses.ipynb
          - reference/senses.ipynb
          - reference/labels.ipynb
          - reference/evaluation.ipynb
          - reference/plots.ipynb
          - reference/page.ipynb
          - reference/saving.ipynb
          - reference/command_line.ipynb
          - reference/limits.ipynb
          - reference/format.ipynb
          - reference/changes.ipynb
      - section: Benchmarks
        contents:
          - benchmarks/quality.ipynb
          - benchmarks/speed.ipynb
          - benchmarks/scale.ipynb
          - benchmarks/half_billion.ipynb
          - benchmarks/saving.ipynb
          - benchmarks/reading.ipynb
          - benchmarks/contexts.ipynb
          - benchmarks/word_lists.ipynb
          - benchmarks/alignment.ipynb
          - benchmarks/scores.ipynb
          - benchmarks/uses.ipynb
          - benchmarks/embedding.ipynb
          - benchmarks/senses.ipynb
          - benchmarks/labels.ipynb
          - benchmarks/change.ipynb
          - benchmarks/calibration.ipynb
          - benchmarks/evidence.ipynb
          - benchmarks/index.ipynb
      - text: "---"
      - section: For maintainers
        contents:
          - section: Package
            contents: library/*.ipynb
          - section: Base
            contents: library/base/*.ipynb
          - section: Engine
            contents: library/engine/*.ipynb
          - section: Files
            contents: library/files/*.ipynb
          - section: Text
            contents: library/text/*.ipynb
          - section: Terms
            contents: library/text/terms/*.ipynb
          - section: Reading
            contents: library/reading/*.ipynb
          - section: Documents
            contents: library/reading/documents/*.ipynb
          - section: Annotated text
            contents: library/reading/annotated/*.ipynb
          - section: Model
            contents: library/model/*.ipynb
          - section: Contexts
            contents: library/model/contexts/*.ipynb
          - section: Similarity
            contents: library/similarity/*.ipynb
          - section: Uses
            contents: library/uses/*.ipynb
          - section: Inference
            contents: library/inference/*.ipynb
          - section: Evidence
            contents: library/evidence/*.ipynb
          - section: Storage
            contents: library/storage/*.ipynb
          - section: Views
            contents: library/views/*.ipynb
          - section: The page
            contents: library/views/page/*.ipynb
          - section: Plots
            contents: library/views/plots/*.ipynb
          - section: Command line
            contents: library/cli/*.ipynb
