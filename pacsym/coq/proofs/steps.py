"""Writing the lemmas of a proof, each after those that it cites."""

from pacsym.coq.errors import Missing
from pacsym.coq.proofs.claim_steps import claim_lemma
from pacsym.coq.proofs.coverage import steps_under
from pacsym.coq.proofs.script import Script, Step
from pacsym.coq.proofs.sign_steps import sign_lemma
from pacsym.kernel import Proved, Rejected


def new_script() -> Script:
    return Script(_write)


def _write(script: Script, last: Step) -> str:
    for step in steps_under(last, script.steps):
        try:
            lemma = (
                claim_lemma(script, step) if isinstance(step, Proved) else sign_lemma(script, step)
            )
        except (Missing, Rejected) as error:
            raise Missing(f"a step by the rule {step.rule} was not translated: {error}") from error
        script.steps[step] = script.lemma(step.rule, *lemma)
    return script.steps[last]
