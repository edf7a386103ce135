"""The builders and fake services that several test modules share."""
