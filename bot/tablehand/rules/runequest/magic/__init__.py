"""Spirit magic, divine magic and sorcery."""
