"""A Tri-Stat table with one attacker and one target, for testing what an attack does."""

HIT = {"attack": "3,3", "defence": "10,10", "damage": "1,1"}
"""A margin of 4, a botched defence, and 100% damage."""


def dice(**faces):
    """`attack_2="4,4"` scripts the second attack roll. Rolls that are not named make a full hit."""
    repeats = {f"{label}.{count}": each for label, each in HIT.items() for count in (2, 3)}
    scripted = HIT | repeats | {label.replace("_", "."): each for label, each in faces.items()}
    return " ".join(f"{label}={each}" for label, each in scripted.items())


class Brawl:
    """Ana's Blaze has ACV 10, DCV 8, and 100 Health and Energy. The NPC Ogre has DCV 8, stats of 10 and 500 Health."""

    def __init__(self, table):
        self.table = table
        table("/char new Blaze player:Ana stats:body 10, mind 10, soul 10, dr 2")
        table("/char new Ogre stats:body 10, mind 10, soul 10, max hp 500")

    def set(self, name, stats):
        self.table(f'/char set name:{name} stats:"{stats}"')

    def build(self, features, points=20, name="Zap", more=""):
        return self.table(f'/special build {name} points:{points} features:"{features}" {more}', "Ana")

    def attack(self, options="", **faces):
        return self.table(f"/tristat attack Ogre {options}", "Ana", dice(**faces))

    def refuses(self, options=""):
        return self.table.refuses(f"/tristat attack Ogre {options}", "Ana")

    def attacked(self, options="", **faces):
        """Ogre attacks Blaze, whose defence then waits."""
        return self.table(f"/tristat attack Blaze by:Ogre {options}", dice=dice(**faces))

    def defend(self, options="", **faces):
        return self.table(f"/defend {options}", "Ana", dice(**faces))

    def fight(self):
        """Blaze goes first."""
        self.table("/fight start Blaze, Ogre", dice="initiative=10,10 initiative.2=1,1")
        self.table("/fight next")

    def next_round(self, **faces):
        self.table("/fight next")
        return self.table("/fight next", dice=dice(**faces))

    def value(self, name, fact):
        return self.table.sheet(name)[fact]
