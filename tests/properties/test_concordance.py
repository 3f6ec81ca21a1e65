from hypothesis import given
from hypothesis import strategies as st

from tablesift.facts.concordance import Concordance

LETTERS = "ab客户\U00020000\ud800"


@given(st.lists(st.text(LETTERS)), st.lists(st.text(LETTERS, max_size=4), max_size=3))
def test_it_gives_the_pages_that_a_search_through_each_gives(pages, texts):
    expected = [at for at, page in enumerate(pages) if any(text in page for text in texts)]
    assert Concordance(pages).pages_with(texts) == expected
