"""A logged sample as a person reads it: what was asked, what was expected, and what the model said."""

import json
from typing import Any, NamedTuple

from ebb.core.objects import Obj, dig


class Question(NamedTuple):
    prompt: str = ""
    expected: str = ""
    answer: str = ""
    answer_by_length: str = ""  # the choice that acc_norm scores, where that is another
    unfiltered: str = ""  # what the model wrote, where a filter changed that

    @staticmethod
    def of(sample: Obj) -> "Question":
        """Empty for a sample of an unknown shape."""
        try:
            return _read(sample)
        except (LookupError, TypeError, ValueError, AttributeError, OverflowError):
            return Question()

    def said(self, metric: str) -> str:
        return (metric == "acc_norm" and self.answer_by_length) or self.answer


def _read(sample: Obj) -> Question:
    # By number, as the replies are: a tool that sorts keys puts gen_args_10 before gen_args_2.
    asked = sorted(sample["arguments"].items(), key=lambda pair: (len(pair[0]), pair[0]))
    requests = [(dig(each, "arg_0"), dig(each, "arg_1")) for _, each in asked]
    replies, target = sample["filtered_resps"], str(sample["target"])
    prompt, second = _text(requests[0][0]), requests[0][1]
    if second is None:
        return Question(prompt, "", f"log-likelihood {float(replies[0]):.2f}")
    if not isinstance(second, str):
        answer = "\n".join(map(_text, replies))
        whole = "\n".join(_text(each) for repeats in sample.get("resps", ()) for each in repeats)
        return Question(prompt, target, answer, unfiltered=whole if whole.strip() != answer.strip() else "")
    if len(requests) == 1:
        likelihood, is_greedy = replies[0]
        choice = "that text" if str(is_greedy) == "True" else "another text"
        return Question(prompt, second, f"{choice} (target: {float(likelihood):.2f} nats)")

    # acc_mutual_info asks for each choice once more, with no context.
    requests = [request for request in requests if request[0] or not prompt]
    choices = [choice.strip() for _, choice in requests]
    if len(set(choices)) == 1:  # as in Winogrande, the choices are contexts, and the target is their ending
        prompt, target = f"...{second}", ""
        choices = [context.rpartition("\n")[2] for context, _ in requests]
    likelihoods = [float(reply[0]) for reply in replies]
    places = range(len(choices))
    best = max(places, key=lambda place: likelihoods[place])
    by_length = max(places, key=lambda place: likelihoods[place] / max(len(choices[place]), 1))
    is_text = target in choices and target in sample["doc"].values()
    if target.isdecimal() and int(target) < len(choices) and not is_text:
        target = choices[int(target)]
    is_another = by_length != best and "acc_norm" in sample
    return Question(prompt, target, choices[best], choices[by_length] if is_another else "")


def _text(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
