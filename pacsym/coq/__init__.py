"""Proofs and refutations as files that Coq checks. docs/coq.md is the manual.

Each line imports only from the lines below it.

audits, files            what there is to export, and the text of its file
theorems, refutations    the statement of a proved claim, and of a false one
premises, layout         a premise as a named hypothesis; the order of a file's parts
statements               which hypotheses are shown
reading                  proofs that a printed formula is the one that the steps speak of
printer, proofs/         formulas as a mathematician writes them; a lemma for each step
conditions, words        when a formula is defined; names and comments that stay so
library                  the lemmas in `support/`, as they are needed

Coq checks all that `proofs/` and `reading` write. It cannot check that the statement is the claim.
"""
