"""The Words menu: learning from kept text, the word list, private mode and erasing."""
