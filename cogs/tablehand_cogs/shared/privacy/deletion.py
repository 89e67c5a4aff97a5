"""Deletes one user's data. Each step can be repeated, so asking again finishes a deletion that was cut short."""

from functools import partial

from tablehand.engine.erasure import Erasure
from tablehand.engine.errand import Errand
from tablehand.engine.table import Link, Seat
from tablehand.rules.character import Character
from tablehand.store.transaction import Transaction
from tablehand_cogs.shared.privacy.holdings import Holding, holdings


async def delete_own_data(errand: Errand) -> None:
    database, tables = errand.database, await holdings(errand)
    erasure = Erasure(database, errand.caller.id, [each.id for holding in tables for each in holding.characters])
    # The journal goes first, because only the sheets can tell which of its entries involve the user's characters.
    await erasure.sweep()
    for holding in tables:
        if holding.is_theirs_alone:
            await _end_table(errand, holding.scope)
        else:
            await database.write(partial(_leave_table, errand, holding.scope))
    await erasure.sweep()

    async def delete_the_rest(transaction: Transaction) -> None:
        transaction.delete_notes_to(errand.caller.id)
        transaction.drop_documents(errand.workspace.state.user_scope)

    await database.write(delete_the_rest)


async def _leave_table(errand: Errand, scope: str, transaction: Transaction) -> None:
    holding = await Holding.load(errand, transaction, scope)
    turn, user = holding.turn, errand.caller.id
    for character in holding.characters:
        turn.system.before_deleting(turn, character)
        turn.roster(Character).delete(character)
    for character in holding.borrowed:
        character.lent_to = None
    if turn.is_gm:
        turn.table.gms = [gm for gm in turn.gms if gm != user]
    turn.discard(Seat, user)
    for key in turn.workspace.save():
        transaction.put(scope, key, turn.workspace.state.body(key))


async def _end_table(errand: Errand, scope: str) -> None:
    database = errand.database
    servers = await database.sweeper.scopes_holding(scope)

    async def delete_entries(entries: list[str], transaction: Transaction) -> None:
        transaction.delete_entries(entries)

    async def delete_documents(transaction: Transaction) -> None:
        for server in servers:
            for key, body in (await transaction.documents(server)).items():
                if key.startswith(f"{Link.kind}/") and body["table"] == scope:
                    transaction.put(server, key, {})
        transaction.drop_documents(scope)

    async for entries in database.sweeper.entries_of(scope):
        await database.write(partial(delete_entries, entries))
    await database.write(delete_documents)
