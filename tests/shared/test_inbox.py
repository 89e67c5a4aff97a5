from tablehand.engine.delivery import notes


def whisper(table, total):
    table("/roll 1d1000 visibility:gm", user="Ana", dice=f"roll={total}")


def test_notes_are_kept_for_their_reader_alone_and_listed_anywhere(table):
    whisper(table, 777)
    table.restart()
    listed = table("/inbox", channel="elsewhere")
    assert (listed.public, listed["notes"]) == ("", 1)
    assert "777" in listed.private["GM"]
    assert "From #table H2" in listed.private["GM"]
    assert table("/inbox", user="Ben")["notes"] == 0


def test_the_inbox_is_paged_newest_first(table):
    for total in range(701, 707):
        whisper(table, total)
    newest = table("/inbox")
    assert ("706" in newest.private["GM"], "701" in newest.private["GM"], newest.buttons) == (True, False, ["Older"])
    assert "701" in table("press Older").private["GM"]
    assert "that far back" in table("/inbox 3").private["GM"]


def test_a_note_read_in_the_inbox_is_not_sent_again(table):
    whisper(table, 777)
    assert len(table.wait(notes.queued(table.engine.database, "GM"))) == 1
    table("/inbox")
    assert table.wait(notes.queued(table.engine.database, "GM")) == []


def test_no_copy_of_a_note_outlives_its_table(table):
    table('/roll "1d6 # the butler did it" visibility:gm', user="Ana")
    table("/inbox", channel="elsewhere")
    table("/table delete confirm:true")
    assert table.query("SELECT count(*) FROM entries WHERE body LIKE '%butler%'") == [(0,)]


def test_dms_can_be_turned_off_and_on(bot):
    for wanted in (False, True):
        bot(f"/inbox dms:{wanted}", user="Ana")
        assert bot.documents().get(("user:Ana", "user.preferences/"), {}).get("dms", True) is wanted
