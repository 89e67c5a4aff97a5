"""From a reply to what each person is shown."""
