"""A Coq lemma for each step of a certificate, with an explicit proof. None of this is trusted.

Each line imports only from the lines below it.

steps, witnesses         all the steps of a proof; conditions at a counterexample
sign_steps               the rules about signs
claim_steps              the rules about claims
calculus                 derivatives and continuity
definedness              conditions as they are written
bounds                   interval arithmetic
normal                   a tree is equal to its normal form...
laws                     ...by these laws of its functions
signs                    the signs that the kernel takes for granted
identities, search       what `field` proves; what pacsym's prover finds
scope, coverage          what is known at a place in a proof; what can be exported at all
script                   the definitions and lemmas of a file
trees                    expressions, and their text
"""
