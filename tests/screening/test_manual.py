import doctest
import re


def test_the_examples_run(manual):
    examples = "\n".join(re.findall(r"```pycon\n(.*?)```", manual, re.DOTALL))
    test = doctest.DocTestParser().get_doctest(examples, {}, "guard.md", None, 0)
    failed, attempted = doctest.DocTestRunner().run(test)
    assert attempted
    assert not failed
