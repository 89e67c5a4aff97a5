"""Play by tapping: private menus whose last tap is an ordinary command."""
