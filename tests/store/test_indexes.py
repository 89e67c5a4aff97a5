from hypothesis import given
from hypothesis import strategies as st

from tablehand.store.indexes import IndexedDocuments

keys = st.sampled_from(["character/1", "character/2", "character/3", "seat/1"])
bodies = st.dictionaries(st.sampled_from(["name", "hp"]), st.sampled_from(["Ana", "ANA", "Ben", ""]))


@given(st.lists(st.tuples(keys, bodies)))
def test_indexes_agree_with_a_search_after_any_writes(writes):
    documents = IndexedDocuments()
    for key, body in writes:
        documents.put(key, body)
        characters = [key for key in documents if key.startswith("character/")]
        assert documents.of_kind("character") == characters
        called_ana = [key for key in characters if documents[key].get("name", "").lower() == "ana"]
        assert documents.having("character", "name", "ana", str.lower) == called_ana
