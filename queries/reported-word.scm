; The query of each rule in `data/reported_words.tsv`. Its row gives the words.

([(identifier) (type_identifier)] @at
  (#any-of? @at WORDS))
