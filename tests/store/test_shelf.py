from hypothesis import given
from hypothesis import strategies as st

from tablehand.store.shelf import Shelf

keys = st.sampled_from(["character/1", "character/2", "character/3", "seat/1"])
bodies = st.dictionaries(st.sampled_from(["name", "hp"]), st.sampled_from(["Ana", "ANA", "Ben", ""]))


@given(st.lists(st.tuples(keys, bodies)))
def test_indexes_agree_with_a_search_after_any_writes(writes):
    shelf = Shelf()
    for key, body in writes:
        shelf.put(key, body)
        characters = [key for key in shelf if key.startswith("character/")]
        assert shelf.of_kind("character") == characters
        called_ana = [key for key in characters if shelf[key].get("name", "").lower() == "ana"]
        assert shelf.having("character", "name", "ana", str.lower) == called_ana
