"""Proofs and refutations as files that Coq checks. Only `printer`, `conditions` and `words` are trusted,
with the way in which `statements`, `premises`, `theorems` and `refutations` put their text together.
"""
